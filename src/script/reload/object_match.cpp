#include "script/reload/object_match.h"

#include "script/heap/tables.h"
#include "script/heap/threads.h"

#include <algorithm>
#include <deque>
#include <queue>
#include <set>
#include <unordered_set>

namespace tickyard::script {
namespace {

/// With more rows than this that have all changed, they are paired by their order alone.
constexpr std::size_t most_rows_compared = 64;

/// Hashes of what objects hold, down to a few levels. They do not depend on ids.
class ContentHasher {
public:
    ContentHasher(const Heap& heap, CodeFinder& codes) : heap_(heap), codes_(codes) {}

    Hash of(const Item& item, int levels = 3) {
        const Kind kind = heap_.kind(item.ref());
        if (kind == Kind::none) {
            return hash_bytes(item.text, static_cast<Hash>(item.bits) + static_cast<Hash>(item.type));
        }
        if (kind == Kind::closure) {
            return hash_bytes(codes_.of_closure(read_closure(heap_[item.ref()])).name);
        }
        if (kind != Kind::table || levels == 0) {
            return kind == Kind::text || kind == Kind::userdata ? hash_bytes(heap_[item.ref()])
                                                                : static_cast<Hash>(kind);
        }
        const auto [known, added] = known_.try_emplace({item.ref(), levels});
        if (added) {
            for_each_entry(heap_, item.ref(), [&, &sum = known->second](const Entry& entry) {
                sum += hash_bytes("entry", of(entry.key, 0) * 31 + of(entry.value, levels - 1));
            });
        }
        return known->second;
    }

private:
    const Heap& heap_;
    CodeFinder& codes_;
    std::map<std::pair<Ref, int>, Hash> known_;
};

class ObjectMatcher {
public:
    ObjectMatcher(const Program& from, const Program& to, ProgramDiff& diff)
        : from_(from), old_(from.base), new_(to.base), old_codes_(old_, from.files), new_codes_(new_, to.files),
          diff_(diff) {}

    ObjectMatches run() {
        take(root_ref, root_ref);
        for (const FileLocal& local : from_.locals) {
            // Of several with one name, each is found through the functions that use it.
            const std::string second = local.name + " (2)";
            const bool shadows = local.name.ends_with(')') || from_.find_local(local.chunk, second) != nullptr ||
                                 diff_.new_local(local.chunk, second) != nullptr;
            if (const FileLocal* same = diff_.new_local(local.chunk, local.name); same != nullptr && !shadows) {
                take(local.upvalue, same->upvalue);
            }
        }
        while (!candidates_.empty()) {
            const Candidate best = candidates_.top();
            candidates_.pop();
            take(best.from, best.to);
        }
        return std::move(matches_);
    }

private:
    struct Candidate {
        double likeness;
        /// Of equals, the one that was found first wins.
        std::int64_t earliness;
        Ref from;
        Ref to;

        auto operator<=>(const Candidate&) const = default;
    };

    bool is_same_function(Ref from, Ref to) {
        const ClosureRecord was = read_closure(old_[from]);
        const ClosureRecord is = read_closure(new_[to]);
        const Code& old_code = old_codes_.of_chunk(was.chunk);
        const Code& new_code = new_codes_.of_chunk(is.chunk);
        if (!read_chunk(old_[was.chunk]).is_file) {
            return old_code.text == new_code.text && was.function == is.function;
        }
        return diff_.new_version(old_code.name) == &new_code && diff_.new_number(old_code, was.function) == is.function;
    }

    bool could_match(Ref from, Ref to) {
        const Kind kind = old_.kind(from);
        return kind != Kind::none && kind != Kind::text && kind == new_.kind(to) &&
               (kind != Kind::closure || is_same_function(from, to));
    }

    /// The values that two objects have in the same places, and how many places the larger has.
    std::size_t for_each_pair(Ref from, Ref to, bool with_rows, FunctionRef<void(const Item&, const Item&)> visit) {
        if (old_.kind(from) == Kind::table) {
            visit(head_of(old_[from]).metatable, head_of(new_[to]).metatable);
            const std::vector<Entry> olds = entries_of(old_, from);
            const std::vector<Entry> news = entries_of(new_, to);
            for (const Entry& entry : olds) {
                const Item key = diff_.new_key(entry.key);
                const auto found = std::ranges::lower_bound(news, key, key_less, &Entry::key);
                if (key.ref() == 0 && (with_rows || !is_place_in_list(key)) && found != news.end() &&
                    found->key == key) {
                    visit(entry.value, found->value);
                }
            }
            return 1 + std::max(olds.size(), news.size());
        }
        if (old_.kind(from) == Kind::closure) {
            const ClosureRecord was = read_closure(old_[from]);
            const ClosureRecord is = read_closure(new_[to]);
            const std::vector<Upvalue>& names = new_codes_.of_closure(is).upvalues;
            for (std::size_t index = 0; index < was.upvalues.size(); ++index) {
                const auto found =
                    std::ranges::find(names, old_codes_.of_closure(was).upvalues[index].name, &Upvalue::name);
                if (found != names.end()) {
                    visit(Item::of_object(was.upvalues[index]),
                          Item::of_object(is.upvalues[static_cast<std::size_t>(found - names.begin())]));
                }
            }
            return std::max(was.upvalues.size(), is.upvalues.size());
        }
        const bool thread = old_.kind(from) == Kind::thread;
        const std::vector<Item> olds = thread ? read_thread(old_[from]).stack : items_of(old_[from]);
        const std::vector<Item> news = thread ? read_thread(new_[to]).stack : items_of(new_[to]);
        for (std::size_t index = 0; index < std::min(olds.size(), news.size()); ++index) {
            visit(olds[index], news[index]);
        }
        return std::max(olds.size(), news.size());
    }

    void offer(Ref from, Ref to) {
        if (matches_.contains(from) || taken_.contains(to) || !could_match(from, to) ||
            !offered_.emplace(from, to).second) {
            return;
        }
        double alike = 1;
        const std::size_t places = for_each_pair(from, to, true, [&](const Item& was, const Item& is) {
            const bool plain = was.ref() == 0 || old_.kind(was.ref()) == Kind::text;
            alike += (plain ? is_same_value(old_, was, new_, is) : could_match(was.ref(), is.ref())) ? 1 : 0;
        });
        candidates_.push({alike / static_cast<double>(places + 1), -std::ssize(offered_), from, to});
    }

    /// Two lists of objects that may have been added to, taken from or put in another order.
    void offer_by_contents(std::vector<Ref> olds, std::vector<Ref> news) {
        const auto pair_if_same = [&](Ref& from, Ref& to) {
            const bool same = from != 0 && to != 0 && could_match(from, to) &&
                              old_contents_.of(Item::of_object(from)) == new_contents_.of(Item::of_object(to));
            if (same) {
                offer(std::exchange(from, 0), std::exchange(to, 0));
            }
            return same;
        };
        // Equal rows are told apart by their places, counted from whichever end is unchanged.
        const std::size_t common = std::min(olds.size(), news.size());
        for (std::size_t place = 0;
             place < common && (pair_if_same(olds[place], news[place]) || olds.size() == news.size());) {
            ++place;
        }
        for (std::size_t back = 1;
             back <= common && pair_if_same(olds[olds.size() - back], news[news.size() - back]);) {
            ++back;
        }
        std::map<Hash, std::deque<Ref*>> unpaired;
        for (Ref& to : news) {
            if (to != 0) {
                unpaired[new_contents_.of(Item::of_object(to))].push_back(&to);
            }
        }
        for (Ref& from : olds) {
            std::deque<Ref*>& equals = unpaired[from != 0 ? old_contents_.of(Item::of_object(from)) : 0];
            if (!equals.empty() && pair_if_same(from, *equals.front())) {
                equals.pop_front();
            }
        }
        std::erase(olds, 0);
        std::erase(news, 0);
        const std::size_t size = std::max(olds.size(), news.size());
        for (std::size_t apart = 0; apart < (size <= most_rows_compared ? size : 1); ++apart) {
            for (std::size_t place = 0; place < olds.size(); ++place) {
                for (const std::size_t other : {place + apart, place - apart}) {
                    offer(olds[place], other < news.size() ? news[other] : 0);
                }
            }
        }
    }

    void offer_rows_and_keys(Ref from, Ref to) {
        struct Parts {
            std::vector<Ref> rows;
            std::vector<Ref> keys;
        };
        const auto parts_of = [](const Heap& heap, Ref table) {
            Parts parts;
            for (const Entry& entry : entries_of(heap, table)) {
                if (entry.key.ref() != 0) {
                    parts.keys.push_back(entry.key.ref());
                } else if (is_place_in_list(entry.key) && entry.value.ref() != 0) {
                    parts.rows.push_back(entry.value.ref());
                }
            }
            return parts;
        };
        Parts was = parts_of(old_, from);
        Parts is = parts_of(new_, to);
        for (const Ref key : was.keys) {
            values_by_key_[key].emplace_back(find_entry(old_, from, Item::of_object(key)).ref(), to);
            offer_values_of(key);
        }
        offer_by_contents(std::move(was.rows), std::move(is.rows));
        offer_by_contents(std::move(was.keys), std::move(is.keys));
    }

    void offer_values_of(Ref key) {
        if (const auto match = matches_.find(key); match != matches_.end() && values_by_key_.contains(key)) {
            const auto waiting = values_by_key_.extract(key);
            for (const auto& [value, table] : waiting.mapped()) {
                offer(value, find_entry(new_, table, Item::of_object(match->second)).ref());
            }
        }
    }

    void take(Ref from, Ref to) {
        if (matches_.contains(from) || !taken_.insert(to).second) {
            return;
        }
        matches_.emplace(from, to);
        for_each_pair(from, to, false, [&](const Item& was, const Item& is) {
            if (was.ref() != 0) {
                offer(was.ref(), is.ref());
            }
        });
        if (old_.kind(from) == Kind::table) {
            offer_rows_and_keys(from, to);
        }
        offer_values_of(from);
    }

    const Program& from_;
    const Heap& old_;
    const Heap& new_;
    CodeFinder old_codes_;
    CodeFinder new_codes_;
    ProgramDiff& diff_;
    ContentHasher old_contents_{old_, old_codes_};
    ContentHasher new_contents_{new_, new_codes_};
    ObjectMatches matches_;
    /// For a key that has no match yet: each value that it has, and the new table in which to seek that one's.
    std::unordered_map<Ref, std::vector<std::pair<Ref, Ref>>> values_by_key_;
    std::unordered_set<Ref> taken_;
    std::set<std::pair<Ref, Ref>> offered_;
    std::priority_queue<Candidate> candidates_;
};

} // namespace

ObjectMatches match_objects(const Program& from, const Program& to, ProgramDiff& diff) {
    return ObjectMatcher(from, to, diff).run();
}

} // namespace tickyard::script
