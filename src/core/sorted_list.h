// A sorted list that is cheap to copy, to hash and to change, however long it is. It is a B-tree of two levels, whose
// pages are shared between copies until one of them writes.
//
// No page is empty, and each holds only keys below those of the next. The hash is the sum of the items' hashes, so it
// does not depend on how they are divided into pages.
#pragma once

#include "core/copy_on_write.h"
#include "core/state_ranges.h"

namespace tickyard {

/// An `Item` lists its `fields`, and has a `key()`. No two in a list have the same.
template <class Item>
class SortedList {
public:
    std::size_t size() const { return size_; }

    void for_each(auto&& visit) const {
        for (const std::shared_ptr<Page>& page : *pages_) {
            for (const Entry& entry : *page) {
                visit(entry.item);
            }
        }
    }

    /// The first whose key is not below this. Null if there is none.
    const Item* first_from(const auto& key) const {
        const auto [page, place] = locate(key);
        return page < pages_->size() ? &(*(*pages_)[page])[place].item : nullptr;
    }

    /// In place of any that has its key.
    void put(Item item) {
        std::vector<std::shared_ptr<Page>>& pages = writable(pages_);
        auto [index, place] = locate(item.key());
        if (index == pages.size()) {
            pages.resize(pages.empty() || pages.back()->size() == page_size ? index + 1 : index);
            index = pages.size() - 1;
            place = writable(pages.back()).size();
        }
        Page& page = writable(pages[index]);
        Entry entry{hash_of(item), std::move(item)};
        hash_ += entry.hash;
        if (place < page.size() && page[place].item.key() == entry.item.key()) {
            hash_ -= std::exchange(page[place], std::move(entry)).hash;
            return;
        }
        page.insert(page.begin() + static_cast<std::ptrdiff_t>(place), std::move(entry));
        ++size_;
        if (page.size() > page_size) {
            const auto half = std::make_shared<Page>(page.begin() + page_size / 2, page.end());
            page.resize(page_size / 2);
            pages.insert(pages.begin() + static_cast<std::ptrdiff_t>(index) + 1, half);
        }
    }

    /// Removes those from the key `low` up to but not including `high`, and returns them.
    std::vector<Item> take(const auto& low, const auto& high) {
        std::vector<Item> taken;
        for (const Item* next = first_from(low); next != nullptr && next->key() < high; next = first_from(low)) {
            const auto [index, place] = locate(low);
            Page& page = writable(writable(pages_)[index]);
            const auto first = page.begin() + static_cast<std::ptrdiff_t>(place);
            const auto end =
                std::find_if(first, page.end(), [&](const Entry& each) { return !(each.item.key() < high); });
            for (Entry& entry : std::span(first, end)) {
                hash_ -= entry.hash;
                taken.push_back(std::move(entry.item));
            }
            page.erase(first, end);
            if (page.empty()) {
                pages_->erase(pages_->begin() + static_cast<std::ptrdiff_t>(index));
            }
        }
        size_ -= taken.size();
        return taken;
    }

    /// About how much memory it takes that an earlier copy does not share, apart from what the items point to.
    std::size_t unshared_bytes(const SortedList* earlier) const {
        std::size_t bytes = 0;
        for (const std::shared_ptr<Page>& page : *pages_) {
            const std::size_t index = earlier != nullptr ? earlier->locate(page->front().item.key()).first : 0;
            const bool shared =
                earlier != nullptr && index < earlier->pages_->size() && (*earlier->pages_)[index] == page;
            bytes += sizeof page + (shared ? 0 : page->size() * sizeof(Entry));
        }
        return bytes;
    }

    Value to_value() const {
        Value::List list;
        for_each([&](const Item& item) { list.push_back(tickyard::to_value(item)); });
        return list;
    }

    void read(const Value& value) {
        std::vector<Item> items;
        detail::read(value, items);
        if (!is_in_safe_range(items)) {
            throw Error(" is out of range");
        }
        *this = {};
        for (Item& item : items) {
            put(std::move(item));
        }
    }

    void hash_into(Hasher& hasher) const { hasher.add(hash_); }

private:
    static constexpr std::size_t page_size = 32;

    struct Entry {
        Hash hash = 0;
        Item item;
    };
    using Page = std::vector<Entry>;

    /// The page and the place in it of the first whose key is not below this; or else the number of pages.
    std::pair<std::size_t, std::size_t> locate(const auto& key) const {
        const auto is_below = [&](const Entry& entry) { return entry.item.key() < key; };
        const auto ends_below = [&](const std::shared_ptr<Page>& page) { return is_below(page->back()); };
        if (pages_->empty() || ends_below(pages_->back())) {
            return {pages_->size(), 0};
        }
        const auto page = std::ranges::partition_point(*pages_, ends_below);
        return {page - pages_->begin(), std::ranges::partition_point(**page, is_below) - (*page)->begin()};
    }

    std::shared_ptr<std::vector<std::shared_ptr<Page>>> pages_ = std::make_shared<std::vector<std::shared_ptr<Page>>>();
    std::size_t size_ = 0;
    Hash hash_ = 0;
};

} // namespace tickyard
