#include "host/bridge.h"

#include "core/json.h"
#include "core/source_text.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/typing.h"
#include "sim/probe.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <iostream>

namespace tickyard {
namespace {

constexpr int most_frames = 10'000'000;
constexpr std::size_t longest_request = std::size_t{1} << 20;

Value outcome_value(const Outcome& outcome) {
    constexpr std::array results{"done", "ignored", "refused"};
    Value::Map map{{"player", outcome.player + 1},
                   {"command", outcome.command},
                   {"result", results[static_cast<std::size_t>(outcome.result)]}};
    if (!outcome.reason.empty()) {
        map.emplace_back("reason", outcome.reason);
    }
    return map;
}

/// Like std::getline, but a line that is too long is cut to one byte over the limit.
bool read_request(std::istream& stream, std::string& line) {
    line.clear();
    for (char byte = 0; stream.get(byte) && byte != '\n';) {
        if (line.size() <= longest_request) {
            line += byte;
        }
    }
    return stream.good() || !line.empty();
}

Value parse_request(std::string_view line) {
    if (line.size() > longest_request) {
        throw Error(fmt::format("a request may be {} MB", longest_request >> 20));
    }
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
        throw Error("this request is not UTF-8", "it may be in UTF-16, Latin-1 or Windows-1252");
    }
    try {
        return parse_json(line);
    } catch (const Error& error) {
        throw Error(error.what(), typing_hint(line));
    }
}

std::optional<std::string> file_of(BridgeRequest& request) {
    std::optional<std::string> file = request.text("file");
    if (file) {
        std::ranges::replace(*file, '\\', '/');
    }
    return file;
}

/// Exactly one of a slot in memory and a file.
struct Shelf {
    std::optional<std::string> slot;
    std::optional<std::string> file;

    explicit Shelf(BridgeRequest& request) : slot(request.text("slot")), file(file_of(request)) {
        request.finish();
        if (slot.has_value() == file.has_value()) {
            throw Error("give either 'slot' or 'file'");
        }
    }
};

} // namespace

Bridge::Bridge(Run& run, Size size, Outputs outputs)
    : run_(run), size_(size), outputs_(std::move(outputs)), start_(run.game().clone()) {}

Value::Map Bridge::probes(const std::vector<std::string>& paths) const {
    Value::Map values;
    for (const std::string& path : paths) {
        std::optional<Value> value = run_.game().probe(path);
        if (!value) {
            throw Error(fmt::format("there is no probe '{}'", path), probe_suggestion(all_probes(run_.game()), path));
        }
        values.emplace_back(path, std::move(*value));
    }
    return values;
}

void Bridge::step(BridgeRequest& request, Value::Map& reply) {
    const int frames = request.whole("frames", 1, most_frames, 1);
    const Value* one = request.take("input");
    const Value* several = request.take("inputs");
    const std::vector<std::string> paths = request.texts("probes");
    request.finish();
    probes(paths);
    const auto input_of = [&](const Value& object) { return read_input(object, run_.content().info().actions); };
    std::vector<Input> inputs;
    if (one != nullptr) {
        inputs.push_back(input_of(*one));
    }
    if (several != nullptr) {
        const auto* list = several->as<Value::List>();
        if (one != nullptr || list == nullptr || std::ssize(*list) > run_.setup().players) {
            throw Error(fmt::format("'inputs' must be a list of at most {}, in place of 'input'",
                                    counted(run_.setup().players, "input")),
                        "--players N makes room for more");
        }
        std::ranges::transform(*list, std::back_inserter(inputs), input_of);
    }

    Value::List outcomes;
    for (int frame = 0; frame < frames && !run_.stopped(); ++frame) {
        run_.tick(inputs);
        if (const std::optional<Error>& failure = run_.failure()) {
            throw Error(describe(failure->place(), failure->what()), failure->hint());
        }
        std::ranges::transform(run_.outcomes(), std::back_inserter(outcomes), outcome_value);
        std::ranges::transform(inputs, inputs.begin(), held_part);
    }
    // A probe that the ticks themselves took away is null.
    Value::Map values;
    for (const std::string& path : paths) {
        values.emplace_back(path, run_.game().probe(path).value_or(Value()));
    }
    if (!values.empty()) {
        reply.emplace_back("probes", std::move(values));
    }
    if (!outcomes.empty()) {
        reply.emplace_back("outcomes", std::move(outcomes));
    }
}

void Bridge::probe(BridgeRequest& request, Value::Map& reply) {
    const std::vector<std::string> paths = request.texts("probes");
    request.finish();
    reply.emplace_back("probes", paths.empty() ? all_probes(run_.game()) : probes(paths));
}

void Bridge::save(BridgeRequest& request, Value::Map& /*reply*/) {
    const Shelf shelf(request);
    if (shelf.slot) {
        slots_[*shelf.slot] = run_.game().clone();
    } else {
        outputs_.check(shelf.file.value_or(""), OutputKind::save);
        write_save(shelf.file.value_or(""), run_.save());
    }
}

void Bridge::load(BridgeRequest& request, Value::Map& /*reply*/) {
    const Shelf shelf(request);
    if (shelf.file) {
        const Save save = read_save(*shelf.file, run_.loaded().identity);
        run_.jump_to(restore(run_.loaded(), {save.identity, run_.setup(), save.state}));
        return;
    }
    const auto found = slots_.find(shelf.slot.value_or(""));
    if (found == slots_.end()) {
        throw Error(fmt::format("nothing has been saved in the slot '{}'", shelf.slot.value_or("")));
    }
    run_.jump_to(found->second->clone());
}

void Bridge::reset(BridgeRequest& request, Value::Map& /*reply*/) {
    request.finish();
    run_.jump_to(start_->clone());
}

void Bridge::screenshot(BridgeRequest& request, Value::Map& reply) {
    const std::optional<std::string> file = file_of(request);
    const Size size{request.whole("width", 1, 8192, size_.width), request.whole("height", 1, 8192, size_.height)};
    request.finish();
    if (!file || !lower_case(*file).ends_with(".png")) {
        throw Error("'file' must name a .png");
    }
    outputs_.check(*file, OutputKind::picture);
    if (!screenshots_) {
        screenshots_.emplace();
    }
    screenshots_->shoot(run_.content(), run_.game(), run_.jobs(), size, {},
                        [&](std::string png) { write_sealed(*file, OutputKind::picture, std::move(png)); });
    reply.emplace_back("file", display_path(*file));
}

void Bridge::quit(BridgeRequest& request, Value::Map& /*reply*/) {
    request.finish();
    open_ = false;
}

std::string Bridge::answer(std::string_view line) {
    struct Rule {
        std::string_view name;
        void (Bridge::*run)(BridgeRequest&, Value::Map&);
    };
    static constexpr std::array<Rule, 7> rules{{{"step", &Bridge::step},
                                                {"probe", &Bridge::probe},
                                                {"save", &Bridge::save},
                                                {"load", &Bridge::load},
                                                {"reset", &Bridge::reset},
                                                {"screenshot", &Bridge::screenshot},
                                                {"quit", &Bridge::quit}}};
    Value::Map reply{{"ok", true}};
    try {
        const Value object = parse_request(line);
        BridgeRequest request(object, "this request");
        if (const Value* id = request.take("id")) {
            reply.emplace_back("id", *id);
        }
        const std::string name = lower_case(request.text("do").value_or(""));
        const auto rule = std::ranges::find(rules, name, &Rule::name);
        if (rule == rules.end()) {
            throw Error(name.empty() ? "'do' is missing" : fmt::format("there is no request '{}'", name),
                        suggest(name, rules));
        }
        (this->*rule->run)(request, reply);
    } catch (const Error& error) {
        reply.front().second = false;
        reply.emplace_back("error",
                           error.hint().empty() ? error.what() : fmt::format("{} ({})", error.what(), error.hint()));
    }
    reply.emplace_back("frames", run_.frames());
    reply.emplace_back("hash", fmt::format("{:016x}", run_.game().hash()));
    return to_json(reply);
}

void Bridge::serve() {
    run_.survive_failures();
    for (std::string line; open_ && std::cout && !run_.stopped() && read_request(std::cin, line);) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        std::cout << answer(line) << '\n' << std::flush;
        run_.flush(false);
    }
}

} // namespace tickyard
