// Mends two faults in the runtime of MinGW's gcc, so that no other code has to know of them.
#include <windows.h>

#include <pthread.h>

#include <locale>
#include <memory>

namespace {

struct Destructor {
    void (*destroy)(void*);
    void* object;
    std::unique_ptr<Destructor> next;
};

/// Each thread's latest.
pthread_key_t destructors;

/// Keys are cleaned up in the order in which they were made, and this one is made before gcc's own.
[[gnu::constructor(101)]] void make_destructors_key() {
    pthread_key_create(&destructors, [](void* latest) {
        for (std::unique_ptr<Destructor> each(static_cast<Destructor*>(latest)); each; each = std::move(each->next)) {
            each->destroy(each->object);
        }
    });
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the compiler and the linker choose these names.

/// MinGW's own destroys a `thread_local` object after gcc has freed its memory (gcc's bug 80816).
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*module*/) noexcept {
    std::unique_ptr<Destructor> earlier(static_cast<Destructor*>(pthread_getspecific(destructors)));
    return pthread_setspecific(destructors, new (std::nothrow) Destructor{destroy, object, std::move(earlier)});
}

/// The linker puts this in place of `std::codecvt<wchar_t, char>::do_in`. With that, gcc 12 reads a path from Latin-1,
/// though it writes one as UTF-8 (gcc's bug 95048).
extern "C" std::codecvt_base::result
__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                       const char* from, const char* from_end, const char*& from_next,
                                                       wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    to_next = to + MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                       static_cast<int>(to_end - to));
    from_next = to_next != to ? from_end : from;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}

// NOLINTEND(readability-identifier-naming)
