// What our patched Lua tells the engine. The patches in lua_patches.cmake call these macros, and src/script/vm answers.
#pragma once

#include <lua.h>

#include <lobject.h>
#include <lstate.h>

/// The bits of an object's `watch`. While it has none, writing to it costs one test.
enum : lu_byte {
    /// It is as its record says, and the next write must be told.
    LUAI_CLEAN = 1,
    /// A table whose record is split into pages.
    LUAI_PAGED = 2,
    /// A table with an index of its keys, which each write must keep true.
    LUAI_INDEXED = 4,
};

struct LuaHooks {
    /// Before any part of an object changes.
    void (*write)(lua_State* L, GCObject* object);
    /// Before one slot of a table gets a value.
    void (*store)(lua_State* L, Table* table, const TValue* slot, const TValue* value);
    /// Before a table's entries move.
    void (*resize)(lua_State* L, Table* table);
    void (*free_table)(Table* table);
    /// An object with no id has become a key.
    void (*new_key)(lua_State* L, GCObject* key);
    /// In place of `luaH_next`.
    int (*next_key)(lua_State* L, Table* table, StkId key);
    /// The compiler has made an instruction, across which it needs so many registers.
    void (*instruction)(lua_State* L, Proto* function, int pc, int registers);
    /// `fuel` is below zero. After a jump, `pc` is the instruction that comes next; otherwise it is null.
    void (*refuel)(lua_State* L, const Instruction* pc);
    void (*long_string)(lua_State* L, size_t length);
};

/// What `pcall`, `xpcall` and `pairs` do when a coroutine that yielded inside them goes on.
extern const lua_KFunction luai_finishpcall;
extern const lua_KFunction luai_finishpairs;

// clang-format off
#define luai_hook(condition, L, call) (luai_unlikely(condition) ? G(L)->hooks->call : (void)0)

#define luai_write(L, o) luai_hook((o)->watch & LUAI_CLEAN, L, write(L, obj2gco(o)))
#define luai_store(L, t, slot, v) luai_hook((t)->watch, L, store(L, t, slot, v))
#define luai_resize(L, t) luai_hook((t)->watch, L, resize(L, t))
#define luai_freetable(L, t) luai_hook((t)->extra, L, free_table(t))
#define luai_newkey(L, k) luai_hook(iscollectable(k) && !ttisstring(k) && !gcvalue(k)->id, L, new_key(L, gcvalue(k)))
#define luai_instruction(fs) G(fs->ls->L)->hooks->instruction(fs->ls->L, fs->f, fs->pc, fs->freereg)
#define luai_longstring(L, length) G(L)->hooks->long_string(L, length)
#define luai_field(L, access, t, k, v) \
    (ttisfulluserdata(t) && ttisshrstring(k) && G(L)->access && G(L)->access(L, uvalue(t), tsvalue(k), v))

// A C++ exception takes ten times as long as the rest of a yield. So where only the interpreter's loop lies between a
// yield and its resume, the yield returns -1 and each of them returns in turn.
#define luai_canreturn(L) \
    (L->nCcalls == L->resumedat && isLua(L->ci->previous) && GET_OPCODE(L->ci->previous->u.l.savedpc[-1]) == OP_CALL)

// Instructions are counted without a step for each. A call pays for the whole function, a jump forwards or a return
// gets back what it skips, and a jump backwards pays for what it repeats.
#define luai_charge(L, count) luai_hook((G(L)->fuel -= (count)) < 0, L, refuel(L, NULL))
#define luai_enter() luai_charge(L, ci_func(ci)->p->sizecode)
#define luai_leave() (G(L)->fuel += cl->p->code + cl->p->sizecode - pc)
#define luai_jump(by) (pc += (by), luai_hook((G(L)->fuel += (by)) < 0 && (by) < 0, L, refuel(L, pc)))
// clang-format on
