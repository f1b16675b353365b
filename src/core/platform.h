#pragma once

namespace tickyard {

/// In a web page there is one thread, which must never wait.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

} // namespace tickyard
