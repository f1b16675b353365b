#include "script/reload/object_match.h"

#include "script/heap/tables.h"
#include "script/heap/threads.h"
#include "script/reload/function_match.h"

#include <algorithm>
#include <queue>
#include <set>
#include <unordered_set>

namespace tickyard::script {
namespace {

class ObjectMatcher {
public:
    ObjectMatcher(const Program& from, const Program& to, FunctionMatches& functions)
        : from_(from), old_(from.base), new_(to.base), old_codes_(old_, from.files), new_codes_(new_, to.files),
          functions_(functions) {}

    ObjectMatches run() {
        take(root_ref, root_ref);
        for (const FileLocal& local : from_.locals) {
            if (const FileLocal* same = functions_.new_local(local.chunk, local.name)) {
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
        return functions_.new_version(old_code.name) == &new_code &&
               functions_.new_number(old_code, was.function) == is.function;
    }

    bool could_match(Ref from, Ref to) {
        const Kind kind = old_.kind(from);
        return kind != Kind::none && kind != Kind::text && kind == new_.kind(to) &&
               (kind != Kind::closure || is_same_function(from, to));
    }

    /// The values that two objects have in the same places, and how many places the larger has.
    std::size_t for_each_pair(Ref from, Ref to, FunctionRef<void(const Item&, const Item&)> visit) {
        if (old_.kind(from) == Kind::table) {
            visit(head_of(old_[from]).metatable, head_of(new_[to]).metatable);
            const RecycledVector<Entry> olds = entries_of(old_, from);
            const RecycledVector<Entry> news = entries_of(new_, to);
            for (Entry entry : olds) {
                if (entry.key.ref() != 0) {
                    const auto match = matches_.find(entry.key.ref());
                    entry.key = match != matches_.end() ? Item::of_object(match->second) : Item{};
                }
                const auto found = std::ranges::lower_bound(news, entry.key, key_less, &Entry::key);
                if (found != news.end() && found->key == entry.key) {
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
        const RecycledVector<Item> olds = thread ? read_thread(old_[from]).stack : items_of(old_[from]);
        const RecycledVector<Item> news = thread ? read_thread(new_[to]).stack : items_of(new_[to]);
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
        const std::size_t places = for_each_pair(from, to, [&](const Item& was, const Item& is) {
            const bool plain = was.ref() == 0 || old_.kind(was.ref()) == Kind::text;
            alike += (plain ? is_same_value(old_, was, new_, is) : could_match(was.ref(), is.ref())) ? 1 : 0;
        });
        candidates_.push({alike / static_cast<double>(places + 1), -std::ssize(offered_), from, to});
    }

    void take(Ref from, Ref to) {
        if (!matches_.contains(from) && taken_.insert(to).second) {
            matches_.emplace(from, to);
            for_each_pair(from, to, [&](const Item& was, const Item& is) {
                if (was.ref() != 0) {
                    offer(was.ref(), is.ref());
                }
            });
        }
    }

    const Program& from_;
    const Heap& old_;
    const Heap& new_;
    CodeFinder old_codes_;
    CodeFinder new_codes_;
    FunctionMatches& functions_;
    ObjectMatches matches_;
    std::unordered_set<Ref> taken_;
    std::set<std::pair<Ref, Ref>> offered_;
    std::priority_queue<Candidate> candidates_;
};

} // namespace

FunctionMatches::FunctionMatches(const Program& from, const Program& to) : next_(to) {
    for (const auto& [key, file] : to.files) {
        versions_[file->name] = file.get();
    }
    // A file that has been renamed has the same key, or the same text.
    for (const auto& [key, file] : to.files) {
        const bool is_new = std::ranges::none_of(
            from.files, [&, &now = file](const auto& old) { return old.second->name == now->name; });
        for (const auto& [old_key, old] : from.files) {
            if (is_new && (old_key == key || old->text == file->text) &&
                versions_.emplace(old->name, file.get()).second) {
                break;
            }
        }
    }
}

const Code* FunctionMatches::new_version(std::string_view name) const {
    const auto found = versions_.find(name);
    return found != versions_.end() ? found->second : nullptr;
}

const FileLocal* FunctionMatches::new_local(std::string_view chunk, std::string_view name) const {
    return new_version(chunk) != nullptr ? next_.find_local(new_version(chunk)->name, name) : nullptr;
}

int FunctionMatches::new_number(const Code& file, int function) {
    const Code* next = new_version(file.name);
    if (next == nullptr) {
        return -1;
    }
    const auto [found, added] = found_.try_emplace(&file);
    if (added) {
        found->second = match_functions(file, *next);
    }
    return found->second[static_cast<std::size_t>(function)];
}

ObjectMatches match_objects(const Program& from, const Program& to, FunctionMatches& functions) {
    return ObjectMatcher(from, to, functions).run();
}

} // namespace tickyard::script
