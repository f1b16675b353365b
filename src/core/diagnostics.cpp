#include "core/diagnostics.h"

#include "core/text.h"
#include "core/typing.h"

#include <fmt/core.h>

#include <tuple>

namespace tickyard {
namespace {

/// Keeps a user's text from flooding or driving the terminal.
std::string abridged(std::string_view text, std::size_t most) {
    std::string shown = printable(text, most);
    std::ranges::replace(shown, '\t', ' ');
    return shown.size() >= most && shown.size() < text.size() ? shown + "..." : shown;
}

} // namespace

std::string describe(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    std::string text = place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
    text += diagnostic.severity == Severity::error ? ": error: " : ": warning: ";
    text += abridged(diagnostic.message, 400) + "\n";
    if (!place.text.empty()) {
        text += fmt::format("  | {}\n", abridged(trimmed(place.text), 200));
    }
    if (!diagnostic.hint.empty()) {
        std::string_view margin = "  hint: ";
        for (const std::string_view line : split(diagnostic.hint, '\n')) {
            text += fmt::format("{}{}\n", margin, abridged(line, 800));
            margin = "        ";
        }
    }
    return text;
}

std::string describe(const Place& place, std::string_view text) {
    std::string shown = place.line > 0 ? fmt::format("{}:{}: ", place.file, place.line) : "";
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        shown += abridged(text.substr(0, end), text.size()) + "\n";
        text.remove_prefix(end + 1);
    }
    return shown + abridged(text, text.size());
}

void Diagnostics::keep(Diagnostic diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    if (++(is_error ? errors_ : warnings_) > most_kept) {
        return;
    }
    // Every reader's messages quote what was written, so this one place can say why it is not what it looks like.
    const auto says = [&](std::string_view word) { return diagnostic.hint.find(word) != std::string::npos; };
    const bool explained =
        says("decimals") || says("curly") || says("no-break") || says("typographic") || says("an accent");
    // Of two ways to write an accent, the rarer may be in the name that is known.
    const std::string& quoted = says("\xcc") ? diagnostic.hint : diagnostic.message;
    // A no-break space joins two words, so the message may be about neither.
    const bool has_odd_space =
        is_error && !says("no-break") && diagnostic.place.text.find("\u00a0") != std::string::npos;
    if (const std::string cause = has_odd_space ? typing_hint("\u00a0") : (explained ? "" : typing_hint(quoted));
        !cause.empty()) {
        diagnostic.hint = diagnostic.hint.empty() ? cause : cause + "\n" + diagnostic.hint;
    }
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(Place place, std::string message, std::string hint) {
    keep({Severity::error, std::move(place), std::move(message), std::move(hint)});
}

void Diagnostics::error(const Error& thrown, const Place& otherwise) {
    error(thrown.place().file.empty() ? otherwise : thrown.place(), thrown.what(), thrown.hint());
}

void Diagnostics::warning(Place place, std::string message, std::string hint) {
    keep({Severity::warning, std::move(place), std::move(message), std::move(hint)});
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others.all_) {
        keep(diagnostic);
    }
    errors_ += std::max(others.errors_ - most_kept, 0);
    warnings_ += std::max(others.warnings_ - most_kept, 0);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    std::vector<Diagnostic> ordered = all_;
    std::ranges::stable_sort(ordered, {},
                             [](const Diagnostic& each) { return std::tie(each.place.file, each.place.line); });
    return ordered;
}

std::string Diagnostics::describe() const {
    std::string text;
    for (const Diagnostic& diagnostic : sorted()) {
        text += tickyard::describe(diagnostic);
    }
    if (is_full() || warnings_ > most_kept) {
        text += fmt::format("there are more {} than these {}\n", is_full() ? "errors" : "warnings", most_kept);
    }
    return text;
}

} // namespace tickyard
