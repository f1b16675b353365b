# The changes that we make to a copy of Lua's source. Each adds a field, or a call of a macro from lua_hooks.h.

# lua_patch(FILE COUNT OLD NEW) replaces a text that the file must have COUNT times. In NEW, @ stands for that text.
function(lua_patch file count old new)
    set(text "${lua_text_${file}}")
    string(REPLACE "${old}" "" without "${text}")
    string(LENGTH "${text}" before)
    string(LENGTH "${without}" after)
    string(LENGTH "${old}" length)
    math(EXPR found "(${before} - ${after}) / ${length}")
    if(NOT found EQUAL count)
        message(FATAL_ERROR "Lua's ${file} has '${old}' ${found} times, and the patch needs ${count}")
    endif()
    string(REPLACE "@" "${old}" new "${new}")
    string(REPLACE "${old}" "${new}" text "${text}")
    set(lua_text_${file} "${text}" PARENT_SCOPE)
endfunction()

function(write_patched_lua from to)
    file(GLOB files RELATIVE ${from} ${from}/*)
    foreach(file ${files})
        file(READ ${from}/${file} lua_text_${file})
    endforeach()

    # Fields.
    lua_patch(lobject.h 1 "lu_byte marked" "@; lu_byte watch; lu_byte recorded; unsigned int id")
    lua_patch(lgc.c 1 "o->tt = tt;" "@ o->watch = o->recorded = 0; o->id = 0;")
    lua_patch(lobject.h 1 "} Table;" "void *extra; @")
    lua_patch(ltable.c 1 "t->array = NULL;" "@ t->extra = NULL;")
    lua_patch(ltable.c 1 "luaM_free(L, t);" "luai_freetable(L, t); @")
    lua_patch(lobject.h 1 "} Proto;" "int number; @")
    lua_patch(lstate.h 1 "} global_State;" "long long fuel; const struct LuaHooks *hooks; @")

    # Writes.
    lua_patch(lvm.h 1 "{ setobj2t(L, cast(TValue *,slot), v);"
        "{ luai_store(L, hvalue(t), slot, v); setobj2t(L, cast(TValue *,slot), v);")
    lua_patch(ltable.c 1 "setobj2t(L, gval(mp), value);" "luai_newkey(L, key); luai_store(L, t, gval(mp), value); @")
    lua_patch(ltable.c 1 "setobj2t(L, cast(TValue *, slot), value);" "{ luai_store(L, t, slot, value); @ }")
    lua_patch(ltable.c 1 "setobj2t(L, cast(TValue *, p), value);" "{ luai_store(L, t, p, value); @ }")
    lua_patch(ltable.c 1 "TValue *newarray;" "@ luai_resize(L, t);")
    lua_patch(lvm.c 1 "last += n;" "@ luai_write(L, h);")
    lua_patch(lvm.c 1 "setobj(L, uv->v.p, s2v(ra));" "luai_write(L, uv); @")
    lua_patch(lapi.c 1 "hvalue(obj)->metatable = mt;" "luai_write(L, hvalue(obj)); @")
    lua_patch(lapi.c 1 "luaC_barrier(L, clCvalue(s2v(L->ci->func.p)), fr);"
        "{ luai_write(L, clCvalue(s2v(L->ci->func.p))); @ }")
    lua_patch(lstate.c 1 "int luaE_resetthread (lua_State *L, int status) {" "@ luai_write(L, L);")

    # A short cut past a userdata's metamethods, for names that are known by number.
    lua_patch(lobject.h 1 "lu_byte shrlen;" "@ unsigned short number;")
    lua_patch(lstring.c 1 "ts->hash = h;" "@ ts->number = 0;")
    lua_patch(lstate.h 1 "} global_State;" "bool (*getfield)(struct lua_State *, Udata *, TString *, StkId); @")
    lua_patch(lstate.h 1 "} global_State;" "bool (*setfield)(struct lua_State *, Udata *, TString *, const TValue *); @")
    lua_patch(lstate.c 1 "g->panic = NULL;" "@ g->getfield = NULL; g->setfield = NULL;")
    lua_patch(lvm.c 1 "tm = luaT_gettmbyobj(L, t, TM_INDEX);" "if (luai_field(L, getfield, t, key, val)) return; @")
    lua_patch(lvm.c 1 "tm = luaT_gettmbyobj(L, t, TM_NEWINDEX);" "if (luai_field(L, setfield, t, key, val)) return; @")

    # The profiler's hook reaches every coroutine.
    lua_patch(ldo.c 1 "luai_userstateresume(L, nargs);" "@ L->hook = G(L)->mainthread->hook; L->hookmask = G(L)->mainthread->hookmask;")

    # When Lua collects depends on the machine, so its collector must leave weak tables alone.
    lua_patch(lgc.c 1 "gfasttm(g, h->metatable, TM_MODE)" "NULL")

    # Which registers are in use at each instruction.
    lua_patch(lcode.c 1 "f->code[fs->pc++] = i;" "luai_instruction(fs); @")

    # A yield with no exception.
    lua_patch(lstate.h 1 "int oldpc;" "l_uint32 resumedat; @")
    lua_patch(ldo.c 1 "luaD_throw(L, LUA_YIELD);" "if (luai_canreturn(L)) return -1; @")
    lua_patch(ldo.c 1 "n = (*f)(L);" "@ if (l_unlikely(n < 0)) return n;")
    lua_patch(lvm.c 1 "updatetrap(ci);  /* C call; nothing else to be done */"
        "{ if (l_unlikely(L->status == LUA_YIELD)) return; updatetrap(ci); }")
    lua_patch(ldo.c 1 "while ((ci = L->ci) != &L->base_ci" "while (L->status != LUA_YIELD && (ci = L->ci) != &L->base_ci")
    lua_patch(ldo.c 1 "status = precover(L, status);" "@ if (status == LUA_OK) status = L->status;")

    # The budget.
    lua_patch(lvm.c 1 " startfunc:" "@ luai_enter();")
    lua_patch(lvm.c 1 " ret:" "@ luai_leave();")
    lua_patch(lvm.c 1 "goto startfunc;  /* execute the callee */" "{ luai_leave(); goto startfunc; }")
    lua_patch(lvm.c 1 "pc += GETARG_sJ(i) + e;" "luai_jump(GETARG_sJ(i) + e);")
    lua_patch(lvm.c 3 "pc -= GETARG_Bx(i);" "luai_jump(-GETARG_Bx(i));")
    lua_patch(lstring.c 1 "TString *luaS_createlngstrobj (lua_State *L, size_t l) {" "@ luai_longstring(L, l);")
    lua_patch(lstrlib.c 1 "init: /* using goto" "init: luai_charge(ms->L, 1); /* using goto")
    lua_patch(lstrlib.c 1 "int c = uchar(*s);" "@ luai_charge(ms->L, 1 + (ep - p) / 8);")
    lua_patch(lstrlib.c 1 "while (++s < ms->src_end) {" "@ luai_charge(ms->L, 1);")
    lua_patch(lstrlib.c 1 "len = ms->capture[l].len;" "@ luai_charge(ms->L, (ptrdiff_t)len / 32);")

    foreach(file ${files})
        file(WRITE ${to}/next "${lua_text_${file}}")
        file(COPY_FILE ${to}/next ${to}/${file} ONLY_IF_DIFFERENT)
    endforeach()
    file(REMOVE ${to}/next)
endfunction()
