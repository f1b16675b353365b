#include "app/map_content.h"

#include "core/text.h"
#include "ldtk/project.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

class BareMap final : public Content {
public:
    BareMap(std::string path, ldtk::Project project) : path_(std::move(path)), project_(std::move(project)) {}

    std::string title() const override { return path_; }
    std::string summary() const override {
        return fmt::format("LDtk {} project, {}", project_.version, counted(std::ssize(project_.levels), "level"));
    }
    Value::Map facts() const override { return {{"levels", describe_levels(project_)}}; }
    std::vector<Control> controls(const Setup& /*setup*/) const override { return {}; }

    std::unique_ptr<Game> start(const Setup& /*setup*/) const override {
        throw Error(
            fmt::format("{} is a map, which needs a script to play it", path_),
            fmt::format(
                "beside it, write a game.lua:\nGame {{ pixels = {{ 320, 180 }} }}\nfunction init() LoadMap(\"{}\") end",
                path_));
    }

private:
    std::string path_;
    ldtk::Project project_;
};

} // namespace

std::shared_ptr<const Content> load_bare_map(Files& files, const std::string& path, Diagnostics& /*diagnostics*/) {
    return std::make_shared<BareMap>(path, ldtk::read_project(files, path));
}

} // namespace tickyard
