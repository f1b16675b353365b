#include "support/playtest.h"

#include "core/json.h"

namespace tickyard::testing {

std::shared_ptr<const course::Course> load(const std::string& layout) {
    MemoryFiles files({{"test.layout", layout}});
    Diagnostics diagnostics;
    std::shared_ptr<const course::Course> course = course::load_course(files, "test.layout", diagnostics);
    if (!course) {
        throw std::runtime_error(diagnostics.describe());
    }
    return course;
}

LoadedGame loaded(const std::string& layout) {
    return {load(layout), {"course", "test", "Test", hash_bytes(layout)}, "test.layout", {}};
}

std::string complaints(const std::string& layout) {
    MemoryFiles files({{"test.layout", layout}, {"broken.png", "\x89PNG and no more"}});
    Diagnostics diagnostics;
    if (const auto course = course::load_course(files, "test.layout", diagnostics)) {
        course->inspect(diagnostics);
    }
    return diagnostics.describe();
}

InputScript script_of(const std::string& text) {
    Diagnostics diagnostics;
    InputScript script = parse_input_script(SourceText("test.play", text, diagnostics), diagnostics);
    if (diagnostics.errors() > 0) {
        throw std::runtime_error(diagnostics.describe());
    }
    return script;
}

Playtest::Playtest(const std::string& layout, const std::string& script, int frames, const Setup& setup) {
    JobPool jobs(1);
    Diagnostics diagnostics;
    Run run(loaded(layout), setup, jobs, diagnostics);
    run.play_input_script(script_of(script));
    while (run.frames() < frames) {
        run.tick();
        frames_.push_back(run.game().probe("").value());
    }
    run.finish();
    EXPECT_EQ(diagnostics.describe(), "");
    game_ = run.game().clone();
}

const Value& Playtest::find(const Value& probes, const std::string& path) const {
    const Value* value = probes.find(path);
    value = value != nullptr ? value : probes.find("player." + path);
    if (value == nullptr) {
        throw std::runtime_error("no probe " + path);
    }
    return *value;
}

std::vector<double> Playtest::numbers(const std::string& path) const {
    std::vector<double> all;
    for (const Value& probes : frames_) {
        const Value& value = find(probes, path);
        all.push_back(value == Value(true) ? 1 : value.number());
    }
    return all;
}

std::vector<std::string> Playtest::words(const std::string& path) const {
    std::vector<std::string> all;
    all.reserve(frames_.size());
    for (const Value& probes : frames_) {
        all.push_back(to_text(find(probes, path)));
    }
    return all;
}

} // namespace tickyard::testing
