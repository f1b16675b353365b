#include "script/reload/merge.h"

#include "script/check_heap.h"
#include "script/heap/collector.h"
#include "script/heap/tables.h"
#include "script/heap/threads.h"
#include "script/reload/function_match.h"
#include "script/reload/object_match.h"

#include <algorithm>
#include <unordered_set>

namespace tickyard::script {
namespace {

/// The root's table of the values that are set aside, by chunk and name.
constexpr std::string_view aside_field = "aside";

using Entries = std::map<Item, Item, decltype(&key_less)>;

Item value_in(std::span<const Entry> entries, const Item& key) {
    const auto found = std::ranges::lower_bound(entries, key, key_less, &Entry::key);
    return found != entries.end() && found->key == key ? found->value : Item{};
}

class Merger {
public:
    Merger(const Snapshot& played, const Program& next, std::vector<MergeNotice>& notices)
        : old_program_(*played.program), next_(next), base_(old_program_.base), played_(played.heap),
          codes_(played_, old_program_.files), diff_(old_program_, next),
          matches_(match_objects(old_program_, next, diff_)), writer_(next.base), notices_(notices) {}

    Heap run() {
        Ref last = 0;
        played_.for_each([&](Ref ref, std::string_view /*record*/) { last = ref; });
        writer_.counters().next_ref = shifted(std::max(last + 1, base_.counters.first_played));
        if (writer_.counters().next_ref >= ref_limit) {
            throw too_much_memory();
        }
        next_.base.for_each([&](Ref ref, std::string_view record) {
            if (kind_of(record) == Kind::text) {
                texts_.emplace(Decoder(record).next().text, ref);
            } else if (kind_of(record) == Kind::chunk && read_chunk(record).text.is_nil()) {
                new_chunks_.emplace(read_chunk(record).name, ref);
            }
        });

        aside_ = carry_locals_aside();
        base_.for_each([&](Ref ref, std::string_view /*record*/) {
            if (matches_.contains(ref) && played_.kind(ref) == base_.kind(ref)) {
                merge(ref, matches_.at(ref));
            }
        });
        // NOLINTNEXTLINE(modernize-loop-convert): it grows
        for (std::size_t index = 0; index < to_copy_.size(); ++index) {
            copy(to_copy_[index].first, to_copy_[index].second);
        }
        return writer_.finish();
    }

private:
    /// What play has made keeps its order, which `pairs` follows.
    Ref shifted(Ref ref) const { return ref - base_.counters.first_played + next_.base.counters.first_played; }

    void note(MergeNotice notice) {
        if (std::ranges::count(notices_, notice) == 0) {
            notices_.push_back(std::move(notice));
        }
    }

    /// A played item as the result has it.
    Item carried(const Item& item) {
        const Ref ref = item.ref();
        if (ref == 0) {
            return item;
        }
        if (const auto match = matches_.find(ref); match != matches_.end() && played_.kind(ref) == base_.kind(ref)) {
            return Item::of_object(match->second);
        }
        Ref& copy = played_.kind(ref) == Kind::text ? texts_[played_.text(item)] : copies_[ref];
        if (copy == 0) {
            copy = ref >= base_.counters.first_played ? shifted(ref) : writer_.take_refs();
            to_copy_.emplace_back(ref, copy);
        }
        return Item::of_object(copy);
    }

    Ref carried(Ref ref) { return carried(Item::of_object(ref)).ref(); }

    /// A key of a played table, as the result has it.
    Item carried_key(Ref table, const Item& key) {
        const Item renamed = diff_.new_key(key);
        return renamed != key && find_entry(played_, table, renamed).is_nil() ? renamed : carried(key);
    }

    bool has_changed(const Item& was, const Item& is) const { return !is_same_value(base_, was, played_, is); }

    /// Whether play has changed a table or an upvalue of the old files, or any that it leads to, which the new files
    /// have nothing to match.
    bool holds_played_values(const Item& start) const {
        std::vector<Ref> waiting{start.ref()};
        std::unordered_set<Ref> seen;
        while (!waiting.empty()) {
            const Ref ref = waiting.back();
            waiting.pop_back();
            const Kind kind = played_.kind(ref);
            if (kind == Kind::none || kind == Kind::text || kind == Kind::closure || matches_.contains(ref) ||
                !seen.insert(ref).second) {
                continue;
            }
            if (kind != base_.kind(ref) || (kind == Kind::table ? entries_of(played_, ref) != entries_of(base_, ref)
                                                                : played_[ref] != base_[ref])) {
                return true;
            }
            if (kind == Kind::table) {
                for_each_entry(played_, ref, [&](const Entry& entry) { waiting.push_back(entry.value.ref()); });
            } else if (kind != Kind::userdata) {
                std::ranges::transform(items_of(played_[ref]), std::back_inserter(waiting), &Item::ref);
            }
        }
        return false;
    }

    /// Sets aside the played locals that have gone, and brings back those that are there again. Returns the root's new
    /// table of them.
    Item carry_locals_aside() {
        std::map<std::string, Item> aside;
        for (const Entry& entry : entries_of(played_, find_field(played_, root_ref, aside_field).ref())) {
            aside.emplace(entry.key.text, entry.value);
        }
        for (const FileLocal& local : old_program_.locals) {
            if (played_.kind(local.upvalue) == Kind::upvalue && holds_played_values(Item::of_object(local.upvalue))) {
                aside[local.chunk + ' ' + local.name] = Decoder(played_[local.upvalue]).next();
                note({MergeNotice::Of::local_set_aside, local.chunk, 0, local.name});
            }
        }
        for (const FileLocal& local : next_.locals) {
            const auto found = aside.find(local.chunk + ' ' + local.name);
            if (found != aside.end() && old_program_.find_local(local.chunk, local.name) == nullptr) {
                writer_.put(local.upvalue, Kind::upvalue, std::array{carried(found->second)});
                aside.erase(found);
            }
        }
        std::vector<Entry> entries;
        for (const auto& [name, value] : aside) {
            if (!value.is_nil()) {
                entries.push_back({Item::of_text(name), carried(value)});
            }
        }
        if (entries.empty()) {
            return {};
        }
        const Ref table = writer_.take_refs();
        write_table(writer_, table, {}, entries);
        return Item::of_object(table);
    }

    void write_entries(Ref table, const Item& metatable, const Entries& entries) {
        std::vector<Entry> listed;
        for (const auto& [key, value] : entries) {
            if (!value.is_nil()) {
                listed.push_back({key, value});
            }
        }
        write_table(writer_, table, metatable, listed);
    }

    void merge_table(Ref from, Ref to) {
        const std::vector<Entry> was = entries_of(base_, from);
        const std::vector<Entry> is = entries_of(played_, from);
        const std::vector<Entry> loaded = entries_of(next_.base, to);
        // A list that has grown or shrunk in play is kept whole, since its places no longer mean what they did.
        const bool list_played = std::ranges::count_if(was, is_place_in_list, &Entry::key) !=
                                 std::ranges::count_if(is, is_place_in_list, &Entry::key);
        Entries changes(key_less);
        for (const Entry& entry : loaded) {
            if (list_played && is_place_in_list(entry.key)) {
                changes[entry.key] = {};
            }
        }
        for (const Entry& entry : was) {
            if (value_in(is, entry.key).is_nil() && (entry.key.ref() == 0 || matches_.contains(entry.key.ref()))) {
                changes[entry.key.ref() != 0 ? Item::of_object(matches_.at(entry.key.ref()))
                                             : diff_.new_key(entry.key)] = {};
            }
        }
        for (const Entry& entry : is) {
            if (from == root_ref && entry.key.text == aside_field) {
                continue;
            }
            // What the files no longer define is kept if play has put something in it, since that may be a slip.
            const bool orphaned = entry.value.ref() != 0 && entry.key.type == Item::Type::text &&
                                  value_in(loaded, entry.key).is_nil() && holds_played_values(entry.value);
            if ((list_played && is_place_in_list(entry.key)) || has_changed(value_in(was, entry.key), entry.value) ||
                orphaned) {
                const Item key = carried_key(from, entry.key);
                changes[key] = carried(entry.value);
            }
        }
        if (from == root_ref) {
            changes[Item::of_text(aside_field)] = aside_;
        }
        const Item metatable = head_of(played_[from]).metatable;
        const bool own_metatable = has_changed(head_of(base_[from]).metatable, metatable);
        if (own_metatable || !changes.empty()) {
            for (const Entry& entry : loaded) {
                changes.emplace(entry.key, entry.value);
            }
            write_entries(to, own_metatable ? carried(metatable) : head_of(next_.base[to]).metatable, changes);
        }
    }

    void merge(Ref from, Ref to) {
        if (played_.kind(from) == Kind::table) {
            merge_table(from, to);
        } else if (played_.kind(from) == Kind::upvalue
                       ? has_changed(Decoder(base_[from]).next(), Decoder(played_[from]).next())
                       : played_[from] != base_[from]) {
            copy(from, to);
        }
    }

    Ref chunk_in_new_code(const Code& code) {
        const auto is_it = [&](const auto& each) { return each.second.get() == &code; };
        const std::string& key = std::ranges::find_if(next_.files, is_it)->first;
        Ref& ref = new_chunks_[key];
        if (ref == 0) {
            ref = writer_.take_refs();
            write_chunk(writer_, ref, {key, {}, true});
        }
        return ref;
    }

    void write_in_old_code(Ref to, ClosureRecord closure) {
        closure.chunk = carried(closure.chunk);
        for (Ref& upvalue : closure.upvalues) {
            upvalue = carried(upvalue);
        }
        write_closure(writer_, to, closure);
    }

    void copy_closure(Ref to, const ClosureRecord& closure) {
        const Code& code = codes_.of_chunk(closure.chunk);
        const FunctionCode& was = codes_.of_closure(closure);
        const bool of_file = read_chunk(played_[closure.chunk]).is_file;
        const int number = of_file ? diff_.new_number(code, closure.function) : -1;
        if (number < 0) {
            if (of_file) {
                note({MergeNotice::Of::function_gone, code.name, 0, was.name});
            }
            return write_in_old_code(to, closure);
        }
        const Code& next = *diff_.new_version(code.name);
        const FunctionCode& is = next.functions[static_cast<std::size_t>(number)];
        ClosureRecord made{chunk_in_new_code(next), number};
        for (const Upvalue& upvalue : is.upvalues) {
            const auto kept = std::ranges::find(was.upvalues, upvalue.name, &Upvalue::name);
            if (const FileLocal* local = diff_.new_local(code.name, upvalue.file_level_name)) {
                made.upvalues.push_back(local->upvalue);
            } else if (kept != was.upvalues.end()) {
                made.upvalues.push_back(
                    carried(closure.upvalues[static_cast<std::size_t>(kept - was.upvalues.begin())]));
            } else {
                note({MergeNotice::Of::variable_not_kept, code.name, is.line, upvalue.name});
                return write_in_old_code(to, closure);
            }
        }
        write_closure(writer_, to, made);
    }

    /// The function of a frame. If it has been edited, the frame gets a closure of its own with the old code.
    Item carried_frame(const Item& function) {
        if (played_.kind(function.ref()) != Kind::closure) {
            return function;
        }
        const ClosureRecord closure = read_closure(played_[function.ref()]);
        const Code& code = codes_.of_chunk(closure.chunk);
        const int number = diff_.new_number(code, closure.function);
        if (!read_chunk(played_[closure.chunk]).is_file ||
            (number >= 0 && is_same_function(code, closure.function, *diff_.new_version(code.name), number))) {
            return carried(function);
        }
        note({MergeNotice::Of::coroutine_in_old_code, code.name,
              number >= 0 ? diff_.new_version(code.name)->functions[static_cast<std::size_t>(number)].line : 0,
              codes_.of_closure(closure).name});
        const Ref own = writer_.take_refs();
        write_in_old_code(own, closure);
        return Item::of_object(own);
    }

    void copy_thread(Ref to, ThreadRecord thread) {
        auto frame = thread.frames.begin();
        for (Item& item : thread.stack) {
            const bool is_called = frame != thread.frames.end() && frame->slot == &item - thread.stack.data();
            frame += is_called ? 1 : 0;
            item = is_called ? carried_frame(item) : carried(item);
        }
        write_thread(writer_, to, thread);
    }

    void copy(Ref from, Ref to) {
        const std::string_view record = played_[from];
        if (kind_of(record) == Kind::table) {
            Entries entries(key_less);
            for_each_entry(played_, from, [&](const Entry& entry) {
                const Item key = carried_key(from, entry.key);
                entries.emplace(key, carried(entry.value));
            });
            write_entries(to, carried(head_of(record).metatable), entries);
        } else if (kind_of(record) == Kind::closure) {
            copy_closure(to, read_closure(record));
        } else if (kind_of(record) == Kind::thread) {
            copy_thread(to, read_thread(record));
        } else if (kind_of(record) == Kind::chunk) {
            const Code& code = codes_.of_chunk(from);
            write_chunk(writer_, to, {code.name, Item::of_text(code.text), read_chunk(record).is_file});
        } else {
            std::vector<Item> items = items_of(record);
            for (Item& item : items) {
                item = carried(item);
            }
            writer_.put(to, kind_of(record), items);
        }
    }

    const Program& old_program_;
    const Program& next_;
    const Heap& base_;
    const Heap& played_;
    CodeFinder codes_;
    ProgramDiff diff_;
    const ObjectMatches matches_;
    HeapWriter writer_;
    std::vector<MergeNotice>& notices_;

    /// The ids in the result of played objects that have no match, of texts, and of the new files' chunks.
    std::unordered_map<Ref, Ref> copies_;
    std::unordered_map<std::string_view, Ref> texts_;
    std::map<std::string_view, Ref> new_chunks_;
    std::vector<std::pair<Ref, Ref>> to_copy_;
    Item aside_;
};

} // namespace

Snapshot merged(const Snapshot& played, const std::shared_ptr<const Program>& next, std::vector<MergeNotice>& notices) {
    if (is_same_program(*played.program, *next)) {
        return {next, played.heap};
    }
    const Heap heap = Merger(played, *next, notices).run();
    // Two valid heaps from a forged save need not make a valid one.
    check_heap(heap, next->files);
    return {next, collected(heap)};
}

} // namespace tickyard::script
