#include "script/heap/threads.h"

namespace tickyard::script {

ThreadRecord read_thread(std::string_view record) {
    constexpr int most = 1 << 28;
    Decoder decoder(record);
    ThreadRecord thread{decoder.count(most)};
    for (int left = decoder.count(most); left > 0; --left) {
        thread.frames.push_back({decoder.count(most), decoder.count(most), decoder.count(most), decoder.count(most),
                                 decoder.count(1) != 0, decoder.count(1) != 0, decoder.count(most)});
    }
    for (int left = decoder.count(most); left > 0; --left) {
        thread.closing.push_back(decoder.count(most));
    }
    while (!decoder.at_end()) {
        thread.stack.push_back(decoder.next());
    }
    return thread;
}

void write_thread(HeapWriter& writer, Ref ref, const ThreadRecord& thread) {
    Encoder& encoder = writer.encoder();
    encoder.begin(Kind::thread);
    encoder.add_integer(thread.status);
    encoder.add_integer(std::ssize(thread.frames));
    for (const Frame& frame : thread.frames) {
        for (const int number : {frame.slot, frame.pc, frame.varargs, frame.returning, frame.tail ? 1 : 0,
                                 frame.negates ? 1 : 0, frame.error}) {
            encoder.add_integer(number);
        }
    }
    encoder.add_integer(std::ssize(thread.closing));
    for (const int slot : thread.closing) {
        encoder.add_integer(slot);
    }
    for (const Item& item : thread.stack) {
        encoder.add(item);
    }
    writer.put(ref, encoder.bytes());
}

} // namespace tickyard::script
