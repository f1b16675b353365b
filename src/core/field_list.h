// The short way to write the `fields` function of tickyard/core/fields.h:
//
//     TICKYARD_FIELDS(position, health)
//
// Each member's name is then its key in users' saves. To rename one, write the function out with the old key.
#pragma once

#define TICKYARD_FIELDS(...)                                                                                           \
    static void fields(auto& self, auto&& field) {                                                                     \
        TICKYARD_RESCAN_27(TICKYARD_EACH_FIELD(__VA_ARGS__))                                                           \
    }

/// The same for `added_fields`.
#define TICKYARD_ADDED_FIELDS(...)                                                                                     \
    static void added_fields(auto& self, auto&& field) {                                                               \
        TICKYARD_RESCAN_27(TICKYARD_EACH_FIELD(__VA_ARGS__))                                                           \
    }

// A macro cannot call itself, but it can leave a call behind for the next scan. Each scan deals with one member.
#define TICKYARD_EACH_FIELD(member, ...)                                                                               \
    field(#member, self.member);                                                                                       \
    __VA_OPT__(TICKYARD_NEXT_FIELD TICKYARD_PARENTHESES(__VA_ARGS__))
#define TICKYARD_NEXT_FIELD() TICKYARD_EACH_FIELD
#define TICKYARD_PARENTHESES ()
#define TICKYARD_RESCAN_27(...) TICKYARD_RESCAN_9(TICKYARD_RESCAN_9(TICKYARD_RESCAN_9(__VA_ARGS__)))
#define TICKYARD_RESCAN_9(...) TICKYARD_RESCAN_3(TICKYARD_RESCAN_3(TICKYARD_RESCAN_3(__VA_ARGS__)))
#define TICKYARD_RESCAN_3(...) TICKYARD_RESCAN(TICKYARD_RESCAN(TICKYARD_RESCAN(__VA_ARGS__)))
#define TICKYARD_RESCAN(...) __VA_ARGS__
