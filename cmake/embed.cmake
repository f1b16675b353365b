# Writes OUTPUT, a source file whose FUNCTION returns the bytes of INPUT or, if that is a folder, each of its files by path.
function(literal_of file result)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    set(${result} "\"${bytes}\"sv" PARENT_SCOPE)
endfunction()

if(IS_DIRECTORY ${INPUT})
    set(headers "#include <map>\n#include <string>\n")
    set(type "std::map<std::string, std::string_view>")
    file(GLOB_RECURSE names RELATIVE ${INPUT} ${INPUT}/*)
    foreach(name ${names})
        literal_of(${INPUT}/${name} literal)
        string(APPEND value "{\"${name}\", ${literal}},\n")
    endforeach()
    set(value "{${value}}")
else()
    set(type std::string_view)
    literal_of(${INPUT} value)
endif()

file(WRITE ${OUTPUT} "${headers}#include <string_view>
namespace tickyard {
${type} ${FUNCTION}() {
    using namespace std::string_view_literals;
    return ${value};
}
}
")
