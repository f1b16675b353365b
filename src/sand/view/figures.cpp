#include "sand/view/figures.h"

#include <map>
#include <mutex>

namespace tickyard::sand {
namespace {

using Lines = std::vector<std::string_view>;

constexpr Vec3 outline{0.09f, 0.07f, 0.11f};

std::shared_ptr<const Image> make_figure(bool is_player, Vec3 own, std::size_t legs) {
    // clang-format off
    const Lines miner{"..HHHH..",
                      ".HHHHHL.",
                      "hhhhhhhh",
                      ".kSSoSo.",
                      ".kSSSSS.",
                      "..CCCC..",
                      ".cCCCCC.",
                      ".cCCCCC.",
                      ".kkkLkk."};
    const Lines ghoul{".G....G.",
                      ".GGGGGG.",
                      "gGGGGGGG",
                      "gGGEoGEo",
                      "gGGGGGGG",
                      ".gGoLoL.",
                      ".ggGGGG.",
                      ".gGGGGG.",
                      ".gggggg."};
    const std::array<Lines, 4> feet{{{".cc..cc.", ".cc..cc.", ".kkk.kkk"},
                                     {".cc..cc.", "cc....cc", "kk....kk"},
                                     {"..cccc..", "...cc...", "...kkk.."},
                                     {".cc..ccc", "kcc...kk", "k......."}}};
    // clang-format on
    Lines rows = is_player ? miner : ghoul;
    rows.insert(rows.end(), feet[legs].begin(), feet[legs].end());
    return pixel_art(rows, std::array<Ink, 11>{{{'H', own * 1.1f},
                                                {'h', own * 0.8f},
                                                {'C', own},
                                                {'c', own * 0.62f},
                                                {'G', own},
                                                {'g', own * 0.62f},
                                                {'E', {1, 0.3f, 0.25f}},
                                                {'S', {0.98f, 0.8f, 0.64f}},
                                                {'L', {1, 0.97f, 0.7f}},
                                                {'k', {0.27f, 0.2f, 0.18f}},
                                                {'o', outline}}});
}

} // namespace

std::shared_ptr<const Image> figure_picture(bool is_player, Vec3 colour, Legs legs) {
    static std::mutex mutex;
    static std::map<std::tuple<bool, float, float, float, Legs>, std::shared_ptr<const Image>> made;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Image>& picture = made[{is_player, colour.x, colour.y, colour.z, legs}];
    return picture ? picture : picture = make_figure(is_player, colour, static_cast<std::size_t>(legs));
}

std::shared_ptr<const Image> chest_picture(bool open) {
    static const auto both = [] {
        constexpr std::array<Ink, 5> inks{{{'o', outline},
                                           {'W', {0.66f, 0.4f, 0.2f}},
                                           {'w', {0.45f, 0.26f, 0.14f}},
                                           {'G', {1, 0.82f, 0.3f}},
                                           {'g', {0.72f, 0.54f, 0.2f}}}};
        // clang-format off
        const Lines shut{"..oooooooo..",
                         ".oGWWWWWWGo.",
                         "oWGWWWWWWGWo",
                         "owgwwGGwwgwo",
                         "oooooGGooooo",
                         "oWGWWgoWWGWo",
                         "oWGWWWWWWGWo",
                         "oWGWWWWWWGWo",
                         "owgwwwwwwgwo",
                         "oooooooooooo"};
        const Lines opened{".oooooooooo.",
                           ".ogwwggwwgo.",
                           ".ogwwwwwwgo.",
                           ".oooooooooo.",
                           "oooooooooooo",
                           "oWgWWgoWWgWo",
                           "owgwwwwwwgwo",
                           "owgwwwwwwgwo",
                           "owgwwwwwwgwo",
                           "oooooooooooo"};
        // clang-format on
        return std::array{pixel_art(shut, inks), pixel_art(opened, inks)};
    }();
    return both[open ? 1 : 0];
}

} // namespace tickyard::sand
