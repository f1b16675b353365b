#include "script/heap/heap.h"

#include "core/assert.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
namespace tickyard::script {
namespace {

/// Stamps are compared, and never saved or hashed.
std::atomic<std::uint64_t> last_stamp;

/// What giving out an id takes from `gc_credit`, so that a game that only uses up ids is collected too.
constexpr std::int64_t ref_cost = 8;

} // namespace

Error too_much_memory(Place place) {
    return {std::move(place), fmt::format("the script uses more than {} MB of memory", most_weight >> 20),
            "look for a table or some text that grows without end"};
}

std::string_view Heap::Leaf::long_record(std::size_t slot) const {
    return *std::ranges::find_if(long_records, [&](const auto& each) { return each.first == slot; })->second;
}

const Heap::Leaf& Heap::Leaf::none() {
    static const Leaf empty;
    return empty;
}

const Heap::Leaf& Heap::leaf_of(Ref ref) const {
    const void* node = ref < ref_limit ? root_.get() : nullptr;
    for (unsigned level = height; level > 0 && node != nullptr; --level) {
        node = static_cast<const Branch*>(node)->children[(ref >> level * level_bits) % width].get();
    }
    return node != nullptr ? *static_cast<const Leaf*>(node) : Leaf::none();
}

std::string_view Heap::operator[](Ref ref) const {
    return leaf_of(ref).record(ref % width);
}

std::string_view Heap::text(const Item& item) const {
    if (item.type == Item::Type::object) {
        return kind(item.ref()) == Kind::text ? Decoder((*this)[item.ref()]).next().text : "";
    }
    return item.type == Item::Type::text ? item.text : "";
}

void Heap::compare(const void* ours, const void* theirs, unsigned level, Ref first,
                   FunctionRef<void(Ref, const Leaf&, const Leaf&)> visit) {
    if (ours == theirs) {
        return;
    }
    if (level == 0) {
        const auto leaf = [](const void* node) {
            return node != nullptr ? static_cast<const Leaf*>(node) : &Leaf::none();
        };
        visit(first, *leaf(ours), *leaf(theirs));
        return;
    }
    for (Ref index = 0; index < width; ++index) {
        const auto child = [&](const void* node) {
            return node != nullptr ? static_cast<const Branch*>(node)->children[index].get() : nullptr;
        };
        compare(child(ours), child(theirs), level - 1, first + (index << level * level_bits), visit);
    }
}

void Heap::for_each(FunctionRef<void(Ref, std::string_view)> visit) const {
    compare(root_.get(), nullptr, height, 0, [&](Ref first, const Leaf& leaf, const Leaf& /*none*/) {
        for (Ref slot = 0; slot < width; ++slot) {
            if (leaf.stamps[slot] != 0) {
                visit(first + slot, leaf.record(slot));
            }
        }
    });
}

void Heap::for_each_difference(const Heap& other, FunctionRef<void(Ref)> visit) const {
    compare(root_.get(), other.root_.get(), height, 0, [&](Ref first, const Leaf& ours, const Leaf& theirs) {
        for (Ref slot = 0; slot < width; ++slot) {
            if (ours.stamps[slot] != theirs.stamps[slot]) {
                visit(first + slot);
            }
        }
    });
}

std::size_t Heap::unshared_bytes(const Heap& other) const {
    std::size_t bytes = 0;
    compare(root_.get(), other.root_.get(), height, 0, [&](Ref /*first*/, const Leaf& ours, const Leaf& theirs) {
        bytes += sizeof(Leaf) + ours.bytes.size();
        for (const auto& [slot, record] : ours.long_records) {
            bytes += ours.stamps[slot] != theirs.stamps[slot] ? record->size() : 0;
        }
    });
    return bytes > 0 ? bytes + height * sizeof(Branch) : 0;
}

Ref Heap::take_refs(Ref count) {
    Ref& next = counters.next_ref;
    for (Ref unused = 0; unused < count; ++next) {
        if (next >= ref_limit) {
            throw too_much_memory();
        }
        unused = leaf_of(next).stamps[next % width] == 0 ? unused + 1 : 0;
    }
    counters.gc_credit -= count * ref_cost;
    return next - count;
}

HeapWriter::HeapWriter(Heap from) : before_(from), heap_(std::move(from)), stamp_(++last_stamp) {}

void HeapWriter::open_leaf(Ref ref) {
    close_leaf();
    first_ = static_cast<Ref>(ref - ref % Heap::width);
    old_ = &heap_.leaf_of(ref);
    slot_ = 0;
}

void HeapWriter::append(std::string_view stored, std::uint64_t stamp) {
    stored.copy(bytes_.data() + leaf_.starts[slot_], stored.size());
    leaf_.stamps[slot_] = stamp;
    leaf_.starts[slot_ + 1] = static_cast<std::uint16_t>(leaf_.starts[slot_] + stored.size());
    ++slot_;
}

void HeapWriter::keep_up_to(std::size_t slot) {
    while (slot_ < slot) {
        append(old_->stored(slot_), old_->stamps[slot_]);
    }
}

void HeapWriter::put(Ref ref, std::string_view record) {
    TICKYARD_ASSERT(ref >= root_ref && ref < ref_limit && (record.empty() || kind_of(record) != Kind::none));
    if (old_ == nullptr || ref < first_ + slot_ || ref >= first_ + Heap::width) {
        open_leaf(ref);
    }
    const std::size_t slot = ref - first_;
    const std::string_view was = old_->record(slot);
    if (was == record) {
        return;
    }
    changed_ = true;
    heap_.bytes_ += std::ssize(record) - std::ssize(was);
    if (heap_.bytes_ > 2 * most_weight) {
        throw too_much_memory();
    }
    keep_up_to(slot);
    if (record.size() <= Heap::longest_inline) {
        append(record, record.empty() ? 0 : stamp_);
        return;
    }
    std::array<char, 1 + sizeof(Hash)> stand_in{};
    const Hash hash = hash_bytes(record);
    std::memcpy(&stand_in[1], &hash, sizeof hash);
    leaf_.long_records.emplace_back(slot, std::make_shared<std::string>(record));
    append({stand_in.data(), stand_in.size()}, stamp_);
}

void HeapWriter::put(Ref ref, Kind kind, std::span<const Item> items) {
    encoder_.begin(kind);
    for (const Item& item : items) {
        encoder_.add(item);
    }
    put(ref, encoder_.bytes());
}

void HeapWriter::close_leaf() {
    if (!std::exchange(changed_, false)) {
        return;
    }
    keep_up_to(Heap::width);
    for (const auto& each : old_->long_records) {
        const std::string_view stored(bytes_.data() + leaf_.starts[each.first],
                                      bytes_.data() + leaf_.starts[each.first + 1]);
        const auto same_slot = [&](const auto& other) { return other.first == each.first; };
        if (stored.starts_with('\0') && std::ranges::none_of(leaf_.long_records, same_slot)) {
            leaf_.long_records.push_back(each);
        }
    }
    leaf_.bytes.assign(bytes_.data(), leaf_.starts.back());
    const std::string_view starts(reinterpret_cast<const char*>(leaf_.starts.data()), sizeof leaf_.starts);
    leaf_.hash = leaf_.bytes.empty() ? 0 : hash_bytes(starts, hash_bytes(leaf_.bytes) + first_);
    heap_.hash_ += leaf_.hash - old_->hash;

    std::shared_ptr<void>* node = &heap_.root_;
    for (unsigned level = Heap::height; level > 0; --level) {
        const auto* branch = static_cast<const Heap::Branch*>(node->get());
        if (branch == nullptr || branch->stamp != stamp_) {
            *node = std::make_shared<Heap::Branch>(branch != nullptr ? Heap::Branch{branch->children, stamp_}
                                                                     : Heap::Branch{{}, stamp_});
        }
        TICKYARD_ASSERT(node->use_count() == 1);
        node = &static_cast<Heap::Branch*>(node->get())->children[(first_ >> level * Heap::level_bits) % Heap::width];
    }
    *node = leaf_.bytes.empty() ? nullptr : std::make_shared<Heap::Leaf>(std::move(leaf_));
    leaf_.long_records.clear();
    old_ = nullptr;
}

Heap HeapWriter::finish() {
    close_leaf();
    heap_.counters.gc_credit -= heap_.bytes_ - before_.bytes_;
    return std::move(heap_);
}

} // namespace tickyard::script
