#include "adventure/story/story_file.h"
#include "core/text.h"

#include <fmt/format.h>

namespace tickyard::adventure {
namespace {

constexpr std::size_t most_verbs = 12;

/// A verb is a command, so it cannot have the name of another.
constexpr std::array<std::string_view, 11> reserved_verbs{"choose", "code", "goto", "hint",   "lua", "pace",
                                                          "room",   "set",  "skip", "switch", "walk"};

bool is_one_step(const YamlNode& item) {
    return item.kind == YamlNode::Kind::map &&
           std::ranges::none_of(item.items, [](const YamlNode& each) { return lower_case(each.key) == "effect"; });
}

const StockVerb* stock_verb(std::string_view id) {
    const auto found = std::ranges::find(stock_verbs, id, &StockVerb::id);
    return found != stock_verbs.end() ? &*found : nullptr;
}

Verb verb_of(const StockVerb& stock) {
    return {std::string(stock.id), std::string(stock.name), std::string(stock.sentence), std::string(stock.with)};
}

Verb read_verb(const StoryFile& page, const YamlNode& row) {
    const bool is_bare = row.kind == YamlNode::Kind::scalar;
    const YamlNode nothing{.line = row.line};
    YamlReader keys(page.yaml, is_bare ? nothing : row);
    const std::string id = lower_case(page.id(is_bare ? &row : keys.need("id")));
    const StockVerb* stock = stock_verb(id);
    Verb verb = stock != nullptr ? verb_of(*stock) : Verb{id};
    if (const YamlNode* name = keys.take("name"); name != nullptr || (stock == nullptr && !id.empty())) {
        verb.name = name != nullptr ? page.word(name) : id;
        if (name == nullptr) {
            std::ranges::replace(verb.name, '_', ' ');
            verb.name[0] = id[0] >= 'a' && id[0] <= 'z' ? static_cast<char>(id[0] - 'a' + 'A') : verb.name[0];
        }
        verb.sentence = verb.name + " %1";
    }
    keys.text("sentence", verb.sentence);
    keys.text("with", verb.with);
    keys.yes_or_no("in_bar", verb.in_bar);
    keys.finish();
    for (const std::string& text : {verb.name, verb.sentence, verb.with}) {
        if (!text.empty()) {
            page.story.phrases.push_back({text, page.spot(row)});
        }
    }
    if (std::ranges::count(reserved_verbs, id) > 0) {
        page.yaml.error(
            row, fmt::format("a verb cannot have the id '{}'", id),
            fmt::format("these are other commands: {}. Its 'name' can be anything", fmt::join(reserved_verbs, ", ")));
    } else if (!verb.with.empty() && verb.with.find("%2") == std::string::npos) {
        page.yaml.error(row, "'with' has no %2 for the target", "write it as in Pour %1 on %2");
    } else if (page.story.verb(id) != nullptr) {
        page.yaml.error(row, fmt::format("the verb '{}' is listed twice", id));
    } else if (page.story.verbs.size() == most_verbs) {
        page.yaml.error(row, fmt::format("a game can have {} verbs", most_verbs));
    }
    return verb;
}

std::vector<Steps> read_alternatives(const StoryFile& page, const YamlNode& node) {
    if (node.kind == YamlNode::Kind::list && std::ranges::all_of(node.items, is_one_step)) {
        return {page.steps(&node)};
    }
    page.doubt_commas(&node);
    std::vector<Steps> replies;
    for (const YamlNode& item : one_or_list(&node)) {
        if (item.kind == YamlNode::Kind::scalar) {
            replies.push_back({{.op = Op::talk, .text = page.phrase(&item), .spot = page.spot(item)}});
        } else if (item.kind == YamlNode::Kind::map) {
            YamlReader keys(page.yaml, item);
            replies.push_back(page.steps(keys.need("effect")));
            keys.finish();
        } else {
            replies.push_back(page.steps(&item));
        }
    }
    return replies;
}

/// A list like an object's actions, or a map from each verb to its steps or to a list of alternatives.
void read_replies(const StoryFile& page, const YamlNode* node) {
    const bool by_verb = node != nullptr && node->kind == YamlNode::Kind::map;
    for (const YamlNode& row : by_verb ? page.yaml.entries(*node) : page.yaml.items(node)) {
        std::vector<Steps> replies;
        std::vector<std::string> ids;
        if (by_verb) {
            const YamlNode verb{.kind = YamlNode::Kind::scalar, .line = row.line, .text = row.key};
            ids = page.verbs(&verb);
            replies = read_alternatives(page, row);
        } else {
            YamlReader keys(page.yaml, row);
            ids = page.verbs(keys.need("id"));
            replies = {page.steps(keys.need("effect"))};
            keys.finish();
        }
        for (const std::string& id : ids) {
            std::ranges::copy(replies, std::back_inserter(std::ranges::find(page.story.verbs, id, &Verb::id)->replies));
        }
    }
}

} // namespace

void read_verbs(const StoryFile& page, const YamlNode* verbs, const YamlNode* replies) {
    Story& story = page.story;
    if (verbs == nullptr) {
        std::ranges::transform(stock_verbs, std::back_inserter(story.verbs), verb_of);
    }
    for (const YamlNode& row : page.yaml.items(verbs)) {
        if (story.verbs.size() <= most_verbs) {
            story.verbs.push_back(read_verb(page, row));
        }
    }
    story.verbs.push_back({.id = std::string(go_verb), .in_bar = false});
    read_replies(page, replies);
    for (Verb& verb : story.verbs) {
        if (verb.replies.empty() && verb.id == go_verb) {
            verb.replies = {{{.op = Op::walk}}};
        } else if (verb.replies.empty()) {
            const StockVerb* stock = stock_verb(verb.id);
            story.phrases.push_back({std::string((stock != nullptr ? stock : stock_verb("use"))->reply)});
            verb.replies = {{{.op = Op::face}, {.op = Op::talk, .text = story.phrases.back().text}}};
        }
    }
}

} // namespace tickyard::adventure
