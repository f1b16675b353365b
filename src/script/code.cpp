#include "script/code.h"

namespace tickyard::script {

std::vector<const LocalVariable*> FunctionCode::locals_at(int pc) const {
    std::vector<const LocalVariable*> active;
    for (const LocalVariable& local : locals) {
        if (local.start <= pc && pc < local.end) {
            active.push_back(&local);
        }
    }
    return active;
}

ChunkRecord read_chunk(std::string_view record) {
    require_valid(kind_of(record) == Kind::chunk, "a function has no source");
    Decoder decoder(record);
    return {decoder.next().text, decoder.next(), decoder.count(1) != 0};
}

void write_chunk(HeapWriter& writer, Ref ref, const ChunkRecord& chunk) {
    writer.put(ref, Kind::chunk,
               std::array{Item::of_text(chunk.name), chunk.text, Item::of_integer(chunk.is_file ? 1 : 0)});
}

ClosureRecord read_closure(std::string_view record) {
    Decoder decoder(record);
    ClosureRecord closure{decoder.next().ref(), decoder.count(std::numeric_limits<int>::max())};
    while (!decoder.at_end()) {
        closure.upvalues.push_back(decoder.next().ref());
    }
    return closure;
}

void write_closure(HeapWriter& writer, Ref ref, const ClosureRecord& closure) {
    Encoder& encoder = writer.encoder();
    encoder.begin(Kind::closure);
    encoder.add(Item::of_object(closure.chunk));
    encoder.add_integer(closure.function);
    for (const Ref upvalue : closure.upvalues) {
        encoder.add(Item::of_object(upvalue));
    }
    writer.put(ref, encoder.bytes());
}

const Code& CodeFinder::of_chunk(Ref chunk) {
    std::shared_ptr<const Code>& code = found_[chunk];
    if (!code) {
        const ChunkRecord record = read_chunk(heap_[chunk]);
        const auto file = files_.find(record.name);
        require_valid(!record.text.is_nil() || file != files_.end(), "a function is of a file that is not there");
        code = record.text.is_nil() ? file->second : compile(record.name, record.text.text);
    }
    return *code;
}

const FunctionCode& CodeFinder::of_closure(const ClosureRecord& closure) {
    const std::vector<FunctionCode>& functions = of_chunk(closure.chunk).functions;
    require_valid(closure.function < std::ssize(functions), "a function is not in its source");
    return functions[static_cast<std::size_t>(closure.function)];
}

} // namespace tickyard::script
