# The flags that each system needs, for our code and the libraries' alike.
if(EMSCRIPTEN)
    add_compile_options(-msimd128 -fwasm-exceptions)
    add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
    add_library(Threads::Threads INTERFACE IMPORTED)
    return()
endif()

find_package(Threads REQUIRED)
if(WIN32)
    # Windows aligns its stack to 16 bytes, and gcc spills wider vectors there as if it were aligned for them.
    add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    add_compile_definitions(_WIN32_WINNT=0x0A00)
    # The stack is as deep as on Linux, so that a game which fits there fits here.
    add_link_options(-static -s -Wl,--stack,8388608)
endif()
