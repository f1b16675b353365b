// The target for zips.
#include "formats/zip.h"
#include "fuzz/exercise.h"
#include "fuzz/target.h"
#include "tickyard/core/error.h"

namespace tickyard::fuzz {
namespace {

using namespace std::string_view_literals;

/// One stored file, and a folder of two deflated ones.
std::vector<std::string> zip_seeds(int /*ticks*/) {
    return {input_of(0, "\120\113\3\4\24\0\0\0\0\0\0\0\41\0\166\241\133\107\5\0\0\0\5\0\0\0\10\0"
                        "\0\0\147\141\155\145\56\154\165\141\170\40\75\40\61\120\113\1\2\24\3\24\0\0\0\0\0\0"
                        "\0\41\0\166\241\133\107\5\0\0\0\5\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\200"
                        "\1\0\0\0\0\147\141\155\145\56\154\165\141\120\113\5\6\0\0\0\0\1\0\1\0\66\0\0"
                        "\0\53\0\0\0\0\0"sv),
            input_of(0,
                     "\120\113\3\4\24\0\0\0\10\0\0\0\41\0\104\14\245\330\13\0\0\0\66\0\0\0\12\0"
                     "\0\0\141\57\147\141\155\145\56\154\165\141\253\120\260\125\60\344\252\40\221\4\0\120\113\3\4\24"
                     "\0\0\0\10\0\0\0\41\0\25\46\333\373\3\0\0\0\1\0\0\0\5\0\0\0\141\57\142"
                     "\57\143\253\4\0\120\113\1\2\24\3\24\0\0\0\10\0\0\0\41\0\104\14\245\330\13\0\0"
                     "\0\66\0\0\0\12\0\0\0\0\0\0\0\0\0\0\0\200\1\0\0\0\0\141\57\147\141\155"
                     "\145\56\154\165\141\120\113\1\2\24\3\24\0\0\0\10\0\0\0\41\0\25\46\333\373\3\0\0"
                     "\0\1\0\0\0\5\0\0\0\0\0\0\0\0\0\0\0\200\1\63\0\0\0\141\57\142\57\143"
                     "\120\113\5\6\0\0\0\0\2\0\2\0\153\0\0\0\131\0\0\0\0\0"sv)};
}

bool run_zip(std::size_t /*choice*/, std::string_view payload) {
    try {
        for (const auto& [path, bytes] : unzipped(payload).files) {
            require(!path.empty() && !path.starts_with('/') && ("/" + path + "/").find("/../") == std::string::npos,
                    "a path stays inside the zip");
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

const Target zip_target{"zip", Form::bytes, zip_seeds, run_zip};

} // namespace tickyard::fuzz
