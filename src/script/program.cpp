#include "script/program.h"

#include "core/binary.h"
#include "core/field_list.h"
#include "script/check_heap.h"
#include "tickyard/core/fields.h"

#include <set>

namespace tickyard::script {
namespace {

struct SavedFile {
    std::string key;
    std::string name;
    std::string text;

    TICKYARD_FIELDS(key, name, text)
};

/// A list of records is each one's id and then its bytes. An empty record stands for none.
struct SavedHeap {
    std::string records;
    /// Where the base differs from those, among its own ids.
    std::string base;
    HeapCounters counters;
    std::vector<SavedFile> files;

    static void fields(auto& self, auto&& field) {
        field("records", self.records);
        field("base", self.base);
        field("next_id", self.counters.next_ref);
        field("first_played_id", self.counters.first_played);
        field("allowance", self.counters.gc_credit);
        field("files", self.files);
    }
};

void append_record(std::string& list, Ref ref, std::string_view record) {
    append_count(list, ref);
    append_text(list, record);
}

void put_records(HeapWriter& writer, std::string_view list, Ref end) {
    std::uint64_t last = 0;
    for (ByteReader reader(list); !reader.rest().empty();) {
        const std::uint64_t ref = reader.count();
        const std::string_view record = reader.text();
        require_valid(ref > std::exchange(last, ref) && ref < end, "its records are out of order");
        require_valid(record.empty() || (kind_of(record) > Kind::none && kind_of(record) <= Kind::thread),
                      "a record is of no known kind");
        writer.put(static_cast<Ref>(ref), record);
    }
}

Heap base_of(const Heap& played, const SavedHeap& saved) {
    HeapWriter writer({});
    played.for_each([&](Ref ref, std::string_view record) {
        if (ref < saved.counters.first_played) {
            writer.put(ref, record);
        }
    });
    put_records(writer, saved.base, saved.counters.first_played);
    Heap base = writer.finish();
    base.counters = {saved.counters.first_played, saved.counters.first_played};
    return base;
}

} // namespace

Program::Program(FileCodes codes, Heap loaded) : files(std::move(codes)), base(std::move(loaded)) {
    std::map<std::pair<std::string_view, std::string_view>, std::set<Ref>> found;
    CodeFinder finder(base, files);
    base.for_each([&](Ref /*ref*/, std::string_view record) {
        const ClosureRecord closure = kind_of(record) == Kind::closure ? read_closure(record) : ClosureRecord{};
        if (closure.chunk == 0 || !read_chunk(base[closure.chunk]).text.is_nil()) {
            return;
        }
        const std::vector<Upvalue>& upvalues = finder.of_closure(closure).upvalues;
        for (std::size_t index = 0; index < upvalues.size(); ++index) {
            if (const std::string& name = upvalues[index].file_level_name; !name.empty()) {
                found[{finder.of_chunk(closure.chunk).name, name}].insert(closure.upvalues[index]);
            }
        }
    });
    for (const auto& [variable, refs] : found) {
        if (refs.size() == 1) {
            locals.push_back({std::string(variable.first), std::string(variable.second), *refs.begin()});
        }
    }
}

const FileLocal* Program::find_local(std::string_view chunk, std::string_view name) const {
    using Key = std::pair<std::string_view, std::string_view>;
    const auto key_of = [](const FileLocal& local) { return Key(local.chunk, local.name); };
    const auto found = std::ranges::lower_bound(locals, Key(chunk, name), {}, key_of);
    return found != locals.end() && key_of(*found) == Key(chunk, name) ? &*found : nullptr;
}

bool is_same_program(const Program& a, const Program& b) {
    const auto same_file = [](const auto& x, const auto& y) {
        return x.first == y.first && x.second->text == y.second->text;
    };
    return &a == &b ||
           (a.base.hash() == b.base.hash() && a.base.counters.first_played == b.base.counters.first_played &&
            std::ranges::equal(a.files, b.files, same_file));
}

Value Snapshot::to_value() const {
    SavedHeap saved{.counters = heap.counters};
    heap.for_each([&](Ref ref, std::string_view record) { append_record(saved.records, ref, record); });
    heap.for_each_difference(program->base, [&](Ref ref) {
        if (ref < heap.counters.first_played && program->base[ref] != heap[ref]) {
            append_record(saved.base, ref, program->base[ref]);
        }
    });
    for (const auto& [key, code] : program->files) {
        saved.files.push_back({key, code->name, code->text});
    }
    return tickyard::to_value(saved);
}

void Snapshot::read(const Value& value) {
    SavedHeap saved;
    detail::read(value, saved);
    try {
        const HeapCounters& counters = saved.counters;
        require_valid(root_ref < counters.first_played && counters.first_played <= counters.next_ref &&
                          counters.next_ref <= ref_limit && counters.gc_credit >= -8 * most_weight &&
                          counters.gc_credit <= 8 * most_weight,
                      "a counter is out of range");
        FileCodes files;
        for (const SavedFile& file : saved.files) {
            const auto known = program->files.find(file.key);
            const bool same = known != program->files.end() && known->second->text == file.text;
            files.emplace(file.key, same ? known->second : compile(file.name, file.text));
        }
        HeapWriter writer({});
        put_records(writer, saved.records, ref_limit);
        Heap played = writer.finish();
        played.counters = counters;
        check_heap(played, files);

        Heap base = base_of(played, saved);
        if (files != program->files || base.hash() != program->base.hash() ||
            counters.first_played != program->base.counters.first_played) {
            check_heap(base, files);
            program = std::make_shared<const Program>(std::move(files), std::move(base));
        }
        heap = std::move(played);
    } catch (const Error& error) {
        throw Error(std::string(": ") + error.what());
    }
}

void Snapshot::hash_into(Hasher& hasher) const {
    hasher.add(heap.hash());
    hasher.add(heap.counters.next_ref);
    hasher.add(heap.counters.gc_credit);
}

} // namespace tickyard::script
