#include "objects/model/store.h"

#include "core/assert.h"
#include "core/copy_on_write.h"
#include "core/suggest.h"
#include "objects/model/tracks.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// Of parents, and of bindings.
constexpr int longest_chain = 64;

/// Two pages with no more objects than this between them become one. Far below a full page, so that it is seldom done.
constexpr int thin_page = 32;

} // namespace

std::size_t Store::unshared_bytes(const Store* earlier) const {
    const std::span<const PageEntry> before = earlier != nullptr ? *earlier->pages_ : std::span<const PageEntry>();
    std::size_t all = before.data() != pages_->data() ? pages_->size() * sizeof(PageEntry) : 0;
    for (const auto& [first, page] : *pages_) {
        const auto same = std::ranges::lower_bound(before, first, {}, &PageEntry::first);
        const Page* old = same != before.end() && same->first == first ? same->page.get() : nullptr;
        all += old != page.get() ? page->unshared_bytes(old) : 0;
    }
    return all;
}

std::size_t Store::page_of(Id id) const {
    const std::vector<PageEntry>& pages = *pages_;
    // Systems go through the objects in order, so it is usually the same page as last time.
    std::size_t page = hint_.page.load(std::memory_order_relaxed);
    if (page >= pages.size() || id < pages[page].first || (page + 1 < pages.size() && id >= pages[page + 1].first)) {
        page = static_cast<std::size_t>(std::ranges::upper_bound(pages, id, {}, &PageEntry::first) - pages.begin()) - 1;
        hint_.page.store(page, std::memory_order_relaxed);
    }
    return page;
}

const Object* Store::search(Id id) const {
    if (pages_->empty() || id < pages_->front().first) {
        return nullptr;
    }
    const auto& [first, page] = (*pages_)[page_of(id)];
    // Ids rise by at least one a row, and by exactly one unless pages have been merged.
    const std::span<const Object> rows = page->objects();
    auto found = rows.begin() + std::min(id - first, Id{std::ssize(rows)} - 1);
    if (found->id > id) {
        found = std::ranges::lower_bound(rows.begin(), found, id, {}, &Object::id);
    }
    if (found->id != id || found->prototype == nullptr) {
        return nullptr;
    }
    hint_.object.store(&*found, std::memory_order_relaxed);
    return &*found;
}

const Object* Store::find(std::string_view name) const {
    const auto found = names_->find(name);
    return found != names_->end() ? find(found->second) : nullptr;
}

const Object* Store::find(const Data& reference) const {
    if (reference.is_text()) {
        return find(reference.text());
    }
    return find(reference.as<Handle>() != nullptr ? reference.get<Handle>().id : reference.get<Id>());
}

const Object& Store::at(const Data& reference) const {
    if (const Object* object = find(reference)) {
        return *object;
    }
    if (reference.is_text()) {
        std::vector<std::string_view> known;
        for (const auto& [each, id] : *names_) {
            known.emplace_back(each);
        }
        throw Error(fmt::format("there is no object called '{}'", reference.text()),
                    suggestion(reference.text(), known));
    }
    const Id id = id_of(reference);
    throw Error(id > 0 && id < next_id_ ? fmt::format("object {} has been destroyed", id)
                                        : fmt::format("there is no object {}", id),
                id < 0 ? "a player or a fighter is not an object; an `attachment` keeps an object on one"
                       : "Object(id) gives nil for one that does not exist");
}

Id Store::id_of(const Data& reference) const {
    if (reference.is_text()) {
        return at(reference).id;
    }
    return reference.as<Handle>() != nullptr ? reference.get<Handle>().id : reference.get<Id>();
}

std::vector<Id> Store::ids_with(Slot component) const {
    std::vector<Id> ids;
    for_each_with(component, [&](const Object& object) { ids.push_back(object.id); });
    return ids;
}

std::vector<Id> Store::bound_ids() const {
    std::vector<Id> ids;
    for (const auto& [first, page] : *pages_) {
        page->for_each(page->bound(), [&](const Object& object) { ids.push_back(object.id); });
    }
    return ids;
}

std::vector<Id> Store::differences_from(const Store& other) const {
    if (pages_ == other.pages_) {
        return {};
    }
    const auto on_unshared_pages = [](const Store& store, const Store& besides) {
        std::vector<const Object*> objects;
        auto same = besides.pages_->begin();
        for (const PageEntry& entry : *store.pages_) {
            same =
                std::find_if(same, besides.pages_->end(), [&](const auto& each) { return each.first >= entry.first; });
            if (same == besides.pages_->end() || same->page != entry.page) {
                entry.page->for_each(entry.page->alive(), [&](const Object& object) { objects.push_back(&object); });
            }
        }
        return objects;
    };
    const std::vector<const Object*> theirs = on_unshared_pages(other, *this);
    std::vector<Id> ids;
    auto next = theirs.begin();
    for (const Object* ours : on_unshared_pages(*this, other)) {
        for (; next != theirs.end() && (*next)->id < ours->id; ++next) {
            ids.push_back((*next)->id);
        }
        const Object* counterpart = next != theirs.end() && (*next)->id == ours->id ? *next : nullptr;
        next += counterpart != nullptr ? 1 : 0;
        if (counterpart == nullptr || !ours->is_unchanged_from(*counterpart)) {
            ids.push_back(ours->id);
        }
    }
    std::transform(next, theirs.end(), std::back_inserter(ids), std::mem_fn(&Object::id));
    return ids;
}

const Object* Store::target_of(const Object& object, const Binding& binding) const {
    return binding.id != 0 ? find(binding.id) : (binding.name.empty() ? &object : find(std::string_view(binding.name)));
}

Data Store::get(const Object& object, Key key) const {
    static const Data nil;
    const Data* value = &object.raw(key);
    if (value->as<Binding>() == nullptr) {
        return *value;
    }
    const Object* owner = &object;
    for (int link = 0; value->as<Binding>() != nullptr; ++link) {
        const auto& binding = value->get<Binding>();
        const std::optional<Key> next = catalogue_->find(binding.component, binding.property);
        owner = target_of(*owner, binding);
        value = owner != nullptr && next && link < longest_chain ? &owner->raw(*next) : &nil;
    }
    if (!key.name.empty()) {
        return *value;
    }
    const Property& property = (*catalogue_)[key.slot];
    Data fitted = try_conform(property, *value).value_or(property.fallback);
    if (fitted.as<Binding>() != nullptr) {
        return get(object, *catalogue_->find(fitted.get<Binding>().component, fitted.get<Binding>().property));
    }
    return fitted;
}

Pose Store::parent_pose(const Object& object) const {
    return object.parent != 0 ? world_pose(*find(object.parent)) : Pose{};
}

bool Store::may_parent(Id parent, Id child) const {
    // The child's own descendants count towards the depth too.
    const auto height = [this](const auto& self, const Object* object) -> int {
        int most = 0;
        for (const Id each : object != nullptr ? object->children() : std::span<const Id>()) {
            most = std::max(most, 1 + self(self, find(each)));
        }
        return most;
    };
    int depth = height(height, find(child));
    for (Id above = parent; above != 0; above = find(above)->parent) {
        if (above == child || ++depth > longest_chain) {
            return false;
        }
    }
    return true;
}

void Store::check(const Object& object, const Setting& setting) const {
    if (setting.slot == Slot::parent && !setting.value.is_nil() && !may_parent(at(setting.value).id, object.id)) {
        throw Error(fmt::format("{} cannot be the parent of {}", at(setting.value).description(), object.description()),
                    fmt::format("a group cannot contain itself, or be more than {} deep", longest_chain));
    }
    if (setting.slot == Slot::spawn_template && setting.value.is_text()) {
        catalogue_->template_named(setting.value.text());
    }
    if (setting.slot == Slot::keys) {
        tracks_of(setting.value, *catalogue_);
    }
    const Object* owner = &object;
    const Data* value = &setting.value;
    for (int link = 0; value->as<Binding>() != nullptr && link < longest_chain; ++link) {
        const auto& binding = value->get<Binding>();
        const Key next = catalogue_->key(catalogue_->component(binding.component), binding.property);
        owner = target_of(*owner, binding);
        if (owner == nullptr) {
            return;
        }
        if (owner->id == object.id && next.slot == setting.slot && next.name == setting.name) {
            throw Error(fmt::format("{} would be bound to itself", catalogue_->path_of(next)));
        }
        value = &owner->raw(next);
    }
}

Id Store::make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings) {
    if (alive_ >= most_objects) {
        throw Error(fmt::format("there are {} objects already", most_objects), "destroy those that are done with");
    }
    if (names_->contains(name)) {
        throw Error(fmt::format("there is already an object called '{}'", name),
                    "names are optional: leave it out, or make each differ");
    }
    const Object object(next_id_, name, prototype);
    // Those of a layout are linked once they all exist.
    const Setting inherited{Slot::parent, "", prototype.placed.empty() ? object.raw(Slot::parent) : Data()};
    check(object, inherited);
    for (const Setting& setting : settings) {
        check(object, setting);
    }
    // All at once, so that it is made whole or not at all.
    std::size_t bytes = object.bytes();
    for (const Setting& setting : settings) {
        bytes += setting.name.size() + bytes_of(setting.value);
    }
    if (bytes_ + bytes > most_data_bytes) {
        throw too_much_data("the objects");
    }
    const Id id = object.id;
    restore(object);
    adopt(id, id_of(inherited.value));
    apply(id, settings);
    return id;
}

void Store::restore(const Object& object, std::span<const Setting> overrides) {
    std::vector<PageEntry>& pages = writable(pages_);
    if (pages.empty() || pages.back().page->objects().size() == Page::most_rows) {
        pages.push_back({object.id, nullptr});
    }
    writable(pages.back().page).add(object, *catalogue_);
    hint_.forget();
    next_id_ = object.id + 1;
    ++alive_;
    bytes_ += object.bytes();
    hash_ += object.hash;
    note_change(object.id);
    if (!object.name().empty()) {
        writable(names_).emplace(object.name(), object.id);
    }
    for (const Setting& setting : overrides) {
        put(object.id, setting.key(), &setting.value);
    }
}

void Store::apply(Id id, std::span<const Setting> settings) {
    for (const Setting& setting : settings) {
        check(at(id), setting);
    }
    for (const Setting& setting : settings) {
        if (setting.slot != Slot::parent) {
            set(id, setting.key(), setting.value);
            continue;
        }
        adopt(id, id_of(setting.value));
        set(id, Slot::parent, setting.value.is_nil() ? Data() : Data(id_of(setting.value)));
    }
}

void Store::set(Id id, const Key& key, const Data& value) {
    const Object& object = *find(id);
    const Data* own = key.name.empty() ? object.own(key.slot) : object.own(key);
    const Data& inherited = object.prototype->value(key);
    if (!(value == (own != nullptr ? *own : inherited))) {
        put(id, key, own != nullptr && value == inherited ? nullptr : &value);
    }
}

void Store::put(Id id, const Key& key, const Data* value) {
    const auto [page, row] = edit(id);
    Object& object = page.edit(row);
    const Property& property = (*catalogue_)[key.slot];
    const Data* old = key.name.empty() ? page.value(row, key.slot) : object.own(key);

    const std::size_t freed = old != nullptr ? key.name.size() + bytes_of(*old) : 0;
    const std::size_t taken = value != nullptr ? key.name.size() + bytes_of(*value) : 0;
    if (taken > freed && bytes_ - freed + taken > most_data_bytes) {
        throw too_much_data("the objects");
    }
    bytes_ = bytes_ - freed + taken;

    const Hash seed = (key.name.empty() ? property.name_hash : hash_bytes(key.name)) + id * 0x9e3779b97f4a7c15;
    const Hash change = (value != nullptr ? hash_at(seed, *value) : 0) - (old != nullptr ? hash_at(seed, *old) : 0);
    object.hash += change;
    hash_ += change;

    key.name.empty() ? page.put(row, property, value) : page.put_generic(row, key.name, value);
    if (affects_collider(key.slot)) {
        note_change(id);
    }
}

void Store::note_change(Id id) {
    if (changes_.empty() || changes_.back() != id) {
        changes_.push_back(id);
    }
}

void Store::move_to(Id id, Vector position) {
    const Object& object = *find(id);
    const Vector local = object.parent != 0 ? widen(inverse(parent_pose(object)) * position.narrow()) : position;
    const auto held = [](double part) {
        return std::isnan(part) ? 0 : std::clamp(part, -largest_number, largest_number);
    };
    set(id, Slot::position, Vector{held(local.x), held(local.y), held(local.z)});
}

void Store::adopt(Id child, Id parent) {
    const Id old = find(child)->parent;
    if (old == parent) {
        return;
    }
    const auto children_of = [this](Id id) -> std::vector<Id>& {
        const auto [page, row] = edit(id);
        return page.edit_children(row);
    };
    const auto [page, row] = edit(child);
    page.edit(row).parent = parent;
    note_change(child);
    if (old != 0) {
        std::erase(children_of(old), child);
    }
    if (parent != 0) {
        std::vector<Id>& children = children_of(parent);
        children.insert(std::ranges::lower_bound(children, child), child);
    }
}

void Store::link_parents() {
    std::vector<Id> ids;
    for_each([&](const Object& object) { ids.push_back(object.id); });
    for (const Id id : ids) {
        const Object* parent = find(find(id)->raw(Slot::parent));
        adopt(id, parent != nullptr && may_parent(parent->id, id) ? parent->id : 0);
    }
}

void Store::destroy(Id id) {
    if (find(id) == nullptr) {
        return;
    }
    while (!find(id)->children().empty()) {
        destroy(find(id)->children().back());
    }
    adopt(id, 0);
    const auto [page, row] = edit(id);
    const Object& object = page.objects()[row];
    if (!object.name().empty()) {
        writable(names_).erase(std::string(object.name()));
    }
    bytes_ -= object.bytes();
    hash_ -= object.hash;
    --alive_;
    page.remove(row);
    hint_.forget();
    has_holes_ = true;
    note_change(id);
}

void Store::settle() {
    changes_.clear();
    if (std::exchange(has_holes_, false)) {
        merge_thin_pages();
    }
}

void Store::merge_thin_pages() {
    const auto count = [](const PageEntry& entry) { return std::popcount(entry.page->alive()); };
    std::vector<PageEntry> kept;
    for (PageEntry& entry : writable(pages_)) {
        if (count(entry) == 0) {
            continue;
        }
        // The last page, which new objects go into, is left alone until it is full.
        if (kept.empty() || count(kept.back()) + count(entry) > thin_page ||
            (&entry == &pages_->back() && entry.page->objects().size() < Page::most_rows)) {
            kept.push_back(std::move(entry));
            continue;
        }
        const auto merged = std::make_shared<Page>();
        for (const Page* page : {kept.back().page.get(), entry.page.get()}) {
            page->for_each(page->alive(), [&](const Object& object) { merged->add(object, *catalogue_); });
        }
        kept.back() = {merged->objects().front().id, merged};
    }
    *pages_ = std::move(kept);
    hint_.forget();
}

std::pair<Page&, std::size_t> Store::edit(Id id) {
    TICKYARD_ASSERT(find(id) != nullptr);
    const std::size_t row = find(id)->row();
    Page& page = writable(writable(pages_)[page_of(id)].page);
    hint_.object.store(&page.objects()[row], std::memory_order_relaxed);
    return {page, row};
}

} // namespace tickyard::objects
