#pragma once

#include "app/library.h"
#include "core/source_text.h"
#include "edit/document.h"
#include "edit/editor.h"
#include "support/scratch.h"
#include "tickyard/core/random.h"

#include <gmock/gmock.h>

namespace tickyard::testing {

/// A file in an editor, with what the window does round one: it saves each change, and loads the game again.
class EditRig {
public:
    EditRig(const std::string& name, const std::string& bytes, const Camera& camera = {{0, -14, 10}, 0, -35})
        : file_(scratch_ / name) {
        write_file(file_, bytes);
        load();
        document_.emplace(file_);
        editor_ = edit::make_editor(*game_, loaded_, document_->text(), camera);
    }

    edit::Editor& editor() { return *editor_; }
    edit::Document& document() { return *document_; }
    std::string bytes() const { return read_file(file_); }

    Lens lens() const { return {editor_->camera({1280, 720}, {}), {1280, 720}}; }
    edit::Mouse mouse(Vec3 at, bool adds = false) const { return {lens(), lens().project(at).value_or(Vec2{}), adds}; }

    void drag(const edit::Mouse& from, const edit::Mouse& to) {
        editor_->press(from);
        editor_->move(to);
        editor_->release(to);
        save();
    }
    void drag(Vec3 from, Vec3 to) { drag(mouse(from), mouse(to)); }
    void click(Vec3 at, bool adds = false) { drag(mouse(at, adds), mouse(at, adds)); }

    void command(std::string_view words) {
        editor_->command(words);
        save();
    }

    /// All the words that it writes over the picture, a line each.
    std::string words() {
        Scene scene{.camera = editor_->camera({1280, 720}, {})};
        editor_->draw(scene, lens(), true);
        std::string all;
        for (const Overlay& overlay : scene.overlays) {
            for (const Text& text : overlay.texts) {
                all += text.text + "\n";
            }
        }
        return all;
    }

    /// Every step loads, undoing them all gives the first bytes, and redoing them the last. Returns how many there
    /// were.
    int check_undo(const std::string& original) {
        const std::string last = bytes();
        int steps = 0;
        for (; document_->can_undo(); ++steps) {
            document_->undo();
        }
        EXPECT_EQ(bytes(), original);
        while (document_->can_redo()) {
            document_->redo();
        }
        EXPECT_EQ(bytes(), last);
        return steps;
    }

private:
    void load() {
        Diagnostics diagnostics;
        loaded_ = Library(TICKYARD_SOURCE "/examples").load(file_, diagnostics);
        if (!loaded_.content) {
            throw std::runtime_error(diagnostics.describe() + bytes());
        }
        game_ = loaded_.content->start({});
    }

    void save() {
        if (!editor_->is_busy() && editor_->text() != document_->text()) {
            document_->change(editor_->text());
            load();
            editor_->follow(*game_, loaded_);
        }
    }

    Scratch scratch_;
    std::filesystem::path file_;
    LoadedGame loaded_;
    std::unique_ptr<Game> game_;
    std::optional<edit::Document> document_;
    std::unique_ptr<edit::Editor> editor_;
};

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
        text.replace(at, old.size(), with);
    }
    return text;
}

/// One of the ways that people's editors save a text.
inline std::string saved_as(std::string text, int way) {
    text = way % 2 == 1 ? text.substr(0, text.size() - 1) : text;
    text = replaced(text, "\n", std::array{"\n", "\r\n", "\r"}.at(static_cast<std::size_t>(way % 3)));
    return encoded_like(
        std::array{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff", ""}.at(static_cast<std::size_t>(way % 5)), text);
}

} // namespace tickyard::testing
