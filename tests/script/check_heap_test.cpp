// Heaps that no play could have made. Each of these would corrupt Lua's memory if it were let through.
#include "support/lua_rig.h"

#include "script/heap/tables.h"
#include "script/heap/threads.h"

#include "core/binary.h"

namespace tickyard::script {
namespace {

using ::testing::HasSubstr;

class Forgery {
public:
    explicit Forgery(const char* lua) : game_(lua), saved_(game_.play(1).run().game().save()) {
        HeapWriter writer({});
        for (ByteReader reader(*saved_.find("lua.records")->as<std::string>()); !reader.rest().empty();) {
            const auto ref = static_cast<Ref>(reader.count());
            writer.put(ref, reader.text());
        }
        heap = writer.finish();
    }

    Ref global(std::string_view name) const {
        return find_field(heap, find_field(heap, root_ref, "globals").ref(), name).ref();
    }

    /// Empty if it loads.
    std::string refusal(const std::function<void(HeapWriter&)>& change) {
        HeapWriter writer(heap);
        change(writer);
        std::string records;
        writer.finish().for_each([&](Ref ref, std::string_view record) {
            append_count(records, ref);
            append_text(records, record);
        });
        Value::Map state = *saved_.as<Value::Map>();
        Value::Map lua = *state.front().second.as<Value::Map>();
        lua.front().second = records;
        state.front().second = lua;
        const std::unique_ptr<Game> game = game_.run().game().clone();
        try {
            game->load(state);
            return "";
        } catch (const Error& error) {
            EXPECT_EQ(game->hash(), game_.run().game().hash());
            return error.what();
        }
    }

    Heap heap;

private:
    testing::LuaRig game_;
    Value saved_;
};

TEST(CheckHeap, RefusesFramesThatDoNotFitTheirCode) {
    Forgery save(R"(function init()
          co = coroutine.create(function(plain, shared)
            peek = function() return shared end
            for i = 1, 3 do local list = { plain, i, coroutine.yield() } end
          end)
          coroutine.resume(co, 1, 2)
        end)");
    // The slots are the function, `plain`, `shared`, the loop's three, `i`, the list and its items so far, and `yield`.
    const Ref co = save.global("co");
    const auto refusal = [&](const std::function<void(ThreadRecord&)>& change) {
        ThreadRecord thread = read_thread(save.heap[co]);
        change(thread);
        return save.refusal([&](HeapWriter& writer) { write_thread(writer, co, thread); });
    };
    EXPECT_EQ(refusal([](ThreadRecord& thread) { thread.stack.at(2) = Item::of_text("any value"); }), "");
    int place = 0;
    for (const auto& change : std::initializer_list<std::function<void(ThreadRecord&)>>{
             [](ThreadRecord& thread) { thread.stack.at(4) = Item::of_text("a counter"); },
             [](ThreadRecord& thread) { thread.stack.at(6) = Item::of_real(1); },
             [](ThreadRecord& thread) { thread.stack.at(8) = Item::of_integer(1); },
             [](ThreadRecord& thread) { std::swap(thread.stack.at(2), thread.stack.at(3)); },
             [](ThreadRecord& thread) { thread.stack.at(1) = Item::of_native("print"); },
             [](ThreadRecord& thread) { thread.closing = {2}; }, [](ThreadRecord& thread) { thread.closing = {999}; },
             [](ThreadRecord& thread) { ++thread.frames.front().pc; },
             [](ThreadRecord& thread) { thread.frames.front().pc = 999; },
             [](ThreadRecord& thread) { --thread.frames.back().slot; },
             [](ThreadRecord& thread) { thread.frames.pop_back(); },
             [](ThreadRecord& thread) { thread.stack.pop_back(); }, [](ThreadRecord& thread) { thread.status = 0; }}) {
        EXPECT_THAT(refusal(change), HasSubstr("do not fit its code")) << "change " << ++place;
    }
}

TEST(CheckHeap, RefusesReferencesAndNamesThatLeadAstray) {
    Forgery save("function init() t, f, w, v = {}, function() return t end, coroutine.wrap(print), Vector() end");
    const auto refusal = [&](const char* name, Kind kind, std::vector<Item> items) {
        return save.refusal([&](HeapWriter& writer) { writer.put(save.global(name), kind, items); });
    };
    const Item zero = Item::of_integer(0);
    const Item chunk = items_of(save.heap[save.global("f")]).front();
    const Item table = Item::of_object(save.global("t"));
    EXPECT_EQ(refusal("t", Kind::table, {table, zero, zero, table}), "");
    EXPECT_THAT(refusal("t", Kind::table, {{}, zero, zero, Item::of_object(99'999)}), HasSubstr("leads to no value"));
    EXPECT_THAT(refusal("t", Kind::table, {{}, zero, zero, chunk}), HasSubstr("leads to no value"));
    EXPECT_THAT(refusal("t", Kind::table, {{}, zero, Item::of_real(1), zero}), HasSubstr("out of place"));
    EXPECT_THAT(refusal("t", Kind::table, {Item::of_native("print"), zero}), HasSubstr("no table"));
    EXPECT_THAT(refusal("t", Kind::table, {{}, zero, zero, Item::of_native("os.execute")}), HasSubstr("does not have"));
    EXPECT_THAT(refusal("t", Kind::table, {{}, zero, zero, Item::of_native("Each()")}),
                HasSubstr("part of the engine"));
    EXPECT_THAT(refusal("f", Kind::closure, {chunk, Item::of_integer(99)}), HasSubstr("not in its source"));
    EXPECT_THAT(refusal("f", Kind::closure, {chunk, zero, table}), HasSubstr("wrong upvalues"));
    EXPECT_THAT(refusal("w", Kind::c_closure, {Item::of_native("coroutine.wrap()"), table}),
                HasSubstr("wrong upvalues"));
    EXPECT_THAT(refusal("v", Kind::userdata, {Item::of_text("v123")}), HasSubstr("malformed"));
    EXPECT_THAT(save.refusal([&](HeapWriter& writer) {
        writer.put(chunk.ref(), Kind::chunk, std::array{Item::of_text("x"), Item::of_text("\x1bLuaT"), zero});
    }),
                HasSubstr("binary chunk"));
}

} // namespace
} // namespace tickyard::script
