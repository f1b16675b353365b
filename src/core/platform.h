#pragma once

namespace tickyard {

/// In a web page there is one thread, which must never wait.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

#ifdef __linux__
inline constexpr bool on_linux = true;
#else
inline constexpr bool on_linux = false;
#endif

#ifdef __x86_64__
inline constexpr bool on_x86_64 = true;
#else
inline constexpr bool on_x86_64 = false;
#endif

} // namespace tickyard
