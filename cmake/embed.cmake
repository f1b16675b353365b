# Writes OUTPUT, a source file whose FUNCTION returns the bytes of INPUT.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace tickyard {
std::string_view ${FUNCTION}() {
    static const char bytes[] = \"${bytes}\";
    return {bytes, sizeof bytes - 1};
}
}
")
