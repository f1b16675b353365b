#include "adventure/story/story_file.h"
#include "core/suggest.h"
#include "core/text.h"

#include <fmt/format.h>

namespace tickyard::adventure {
namespace {

using Kind = YamlNode::Kind;

/// One way to write a step. Words in capitals are its arguments.
struct Form {
    std::string_view instruction;
    std::string_view pattern;
    Op op;
};

/// Of two that fit, the first counts.
constexpr std::array<Form, 40> forms{{
    {"goto", "", Op::walk},
    {"goto", "TARGET", Op::walk},
    {"goto", "X Y", Op::walk},
    {"goto", "CHARACTER TARGET", Op::walk},
    {"goto", "CHARACTER X Y", Op::walk},
    {"look", "", Op::face},
    {"look", "TARGET", Op::face},
    {"look", "X Y", Op::face},
    {"look", "CHARACTER TARGET", Op::face},
    {"look", "CHARACTER X Y", Op::face},
    {"talk", "TEXT", Op::talk},
    {"talk", "CHARACTER TEXT", Op::talk},
    {"set", "state ID NEW", Op::set_state},
    {"set", "state ID OLD NEW", Op::set_state},
    {"set", "coordinates ID X Y", Op::place},
    {"set", "coordinates ID X Y Z", Op::place},
    {"set", "visible ID", Op::show},
    {"set", "hidden ID", Op::hide},
    {"play", "animation ID", Op::play_animation},
    {"play", "animation POSE SECONDS", Op::pose},
    {"play", "sound ID", Op::play_sound},
    {"play", "music ID", Op::play_music},
    {"stop", "animation ID", Op::stop_animation},
    {"stop", "animation POSE SECONDS", Op::stop_pose},
    {"stop", "sound ID", Op::stop_sound},
    {"stop", "music ID", Op::stop_music},
    {"stop", "music", Op::stop_music},
    {"system", "wait", Op::wait},
    {"system", "wait SECONDS", Op::sleep},
    {"system", "lock", Op::lock},
    {"system", "unlock", Op::unlock},
    {"system", "load ROOM ORIGIN", Op::load},
    {"system", "trigger ACTION", Op::trigger},
    {"system", "exit", Op::exit},
    {"camera", "fadein SECONDS", Op::fade_in},
    {"camera", "fadeout SECONDS", Op::fade_out},
    {"camera", "shake STRENGTH SECONDS", Op::shake},
    {"camera", "target X", Op::pan},
    {"dialog", "ID", Op::dialog},
    {"add", "INTEGER AMOUNT", Op::add},
}};

bool is_keyword(std::string_view part) {
    return part.front() >= 'a';
}

bool is_number(std::string_view part) {
    return part.size() == 1 || part == "SECONDS" || part == "STRENGTH" || part == "AMOUNT";
}

bool fits(const Form& form, std::span<const YamlNode> arguments, bool strictly) {
    return std::ranges::equal(words_of(form.pattern), arguments, [&](std::string_view part, const YamlNode& argument) {
        return is_keyword(part) ? lower_case(argument.text) == part
                                : !strictly || !is_number(part) || parse_number(argument.text);
    });
}

void report_misfit(const StoryFile& page, const YamlNode& node, std::span<const YamlNode> arguments) {
    const std::string instruction = lower_case(node.key);
    const std::string first = arguments.empty() ? "" : lower_case(arguments.front().text);
    std::vector<std::string_view> instructions;
    std::vector<std::string_view> keywords;
    std::vector<std::string> ways;
    for (const Form& form : forms) {
        const std::vector<std::string_view> parts = words_of(form.pattern);
        const bool keyed = !parts.empty() && is_keyword(parts.front());
        instructions.push_back(form.instruction);
        if (form.instruction == instruction && keyed) {
            keywords.push_back(parts.front());
        }
        if (form.instruction == instruction && (!keyed || parts.front() == first)) {
            ways.push_back(fmt::format("{}: [{}]", instruction, fmt::join(parts, ", ")));
        }
    }
    for (std::vector<std::string_view>* list : {&instructions, &keywords}) {
        list->erase(std::unique(list->begin(), list->end()), list->end());
    }
    if (!ways.empty()) {
        page.yaml.error(node, fmt::format("{} cannot take {}", instruction, counted(std::ssize(arguments), "argument")),
                        fmt::format("write {}{}", fmt::join(ways, " or "),
                                    instruction == "talk" ? ", with quotes round a line that has a comma" : ""));
    } else if (!keywords.empty()) {
        page.yaml.error(node, fmt::format("{} has no instruction '{}'", instruction, first), suggest(first, keywords));
    } else {
        const auto owner = std::ranges::find(
            forms, instruction, [](const Form& form) { return form.pattern.substr(0, form.pattern.find(' ')); });
        page.yaml.error(node, fmt::format("unknown instruction '{}'", node.key),
                        owner != forms.end() ? fmt::format("write {}: [{}]", owner->instruction,
                                                           fmt::join(words_of(owner->pattern), ", "))
                                             : suggest(node.key, instructions));
    }
}

void read_argument(const StoryFile& page, std::string_view part, YamlNode argument, Step& step) {
    argument.key = lower_case(part);
    if (part == "AMOUNT") {
        constexpr int most = static_cast<int>(largest_number);
        step.numbers.push_back(static_cast<float>(page.yaml.whole(argument, -most, most).value_or(0)));
    } else if (is_number(part)) {
        const bool is_place = part.size() == 1;
        step.numbers.push_back(
            page.yaml.number(argument, is_place ? -largest_number : 0, is_place ? largest_number : 3600).value_or(0));
    } else if (part == "TEXT") {
        step.text = page.phrase(&argument);
    } else if (part == "NEW" || part == "OLD") {
        (part == "NEW" ? step.text : step.old) = StoryFile::keyword_or_name(page.word(&argument));
    } else if (part == "POSE" || part == "ORIGIN") {
        step.text = page.word(&argument);
    } else if (!is_keyword(part)) {
        (part == "CHARACTER" ? step.who : step.id) = page.word(&argument);
    }
}

std::optional<Step> read_step(const StoryFile& page, const YamlNode& item) {
    if (item.kind != Kind::map || item.items.size() != 1) {
        page.yaml.error(item, "a step must be one instruction with its arguments",
                        "start each with its own '- ', as in '- talk: [Hello.]'");
        return std::nullopt;
    }
    const YamlNode& node = item.items.front();
    const std::span<const YamlNode> arguments =
        node.kind == Kind::list || node.kind == Kind::nothing ? std::span(node.items) : std::span(&node, 1);
    const std::string instruction = lower_case(node.key);
    if (page.yaml.refuse_decimal_comma(node)) {
        return std::nullopt;
    }
    // A form whose numbers are wrong is still the one that was meant, and its message is the clearest.
    for (const bool strictly : {true, false}) {
        for (const Form& form : forms) {
            if (form.instruction != instruction || !fits(form, arguments, strictly)) {
                continue;
            }
            const int errors = page.draft.diagnostics.errors();
            Step step{.op = form.op, .spot = page.spot(node)};
            const std::vector<std::string_view> parts = words_of(form.pattern);
            for (std::size_t index = 0; index < parts.size(); ++index) {
                read_argument(page, parts[index], arguments[index], step);
            }
            if (step.op == Op::load) {
                page.draft.rooms_loaded.insert(step.id);
            }
            return errors == page.draft.diagnostics.errors() ? std::optional(std::move(step)) : std::nullopt;
        }
    }
    report_misfit(page, node, arguments);
    return std::nullopt;
}

} // namespace

Steps StoryFile::steps(const YamlNode* node) const {
    Steps all;
    all.reserve(node != nullptr ? node->items.size() : 0);
    for (const YamlNode& item : yaml.items(node)) {
        if (std::optional<Step> step = read_step(*this, item)) {
            all.push_back(std::move(*step));
        }
    }
    return all;
}

} // namespace tickyard::adventure
