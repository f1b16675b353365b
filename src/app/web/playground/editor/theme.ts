import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The colours of the text. playground.css has the rest. */
export const theme = [
  EditorView.darkTheme.of(true),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "#8793ad", fontStyle: "italic" },
      { tag: tags.keyword, color: "#d7a6ff" },
      { tag: [tags.typeName, tags.standard(tags.variableName)], color: "#ffd973" },
      { tag: [tags.propertyName, tags.attributeName], color: "#8cc8ff" },
      { tag: tags.definition(tags.variableName), color: "#7fe0d0" },
      { tag: tags.string, color: "#a8e08f" },
      { tag: [tags.number, tags.atom, tags.bool, tags.null], color: "#ffb07a" },
      { tag: tags.invalid, color: "#ff8c80" },
    ]),
  ),
];
