// Objects, and the pages that hold their values.
//
// A page is up to 64 objects in order of id, with a column for each property that any of them overrides. Copies of a
// store share pages and columns until one of them writes, so a tick that moves every object copies the column of
// positions and little else. An object holds only what differs from its prototype. That keeps it small, and lets an
// edited template reach it.
#pragma once

#include "core/function_ref.h"
#include "objects/model/catalogue.h"

namespace tickyard::objects {

class Page;

class Object {
public:
    /// One that is in no store yet, and so has only its prototype's values.
    Object(Id its_id, const std::string& name, const Prototype& its_prototype);

    Id id;
    /// Null in the row of one that has been destroyed.
    const Prototype* prototype;
    /// This and the children follow from every object's `posori.parent`.
    Id parent = 0;
    /// Of its id, its name, its template and its overrides. Every write keeps it up to date.
    Hash hash;

    std::string_view name() const { return extras_ ? std::string_view(extras_->name) : ""; }
    std::span<const Id> children() const { return extras_ ? extras_->children : std::span<const Id>(); }

    /// In its page.
    std::size_t row() const { return row_; }

    /// Null unless it overrides its prototype there.
    const Data* own(Slot slot) const;
    const Data* own(Key key) const;

    /// As it is kept: it may be a binding.
    const Data& raw(Slot slot) const {
        const Data* value = own(slot);
        return value != nullptr ? *value : prototype->values[static_cast<std::size_t>(slot)];
    }
    const Data& raw(Key key) const;

    /// In order of slot, and then the generic ones in order of name.
    void for_each_override(FunctionRef<void(Key, const Data&)> visit) const;

    bool has(Slot component) const { return raw(component).get<bool>(); }
    bool is_a(std::string_view template_name) const {
        return std::ranges::count(prototype->templates, template_name) > 0;
    }
    std::vector<std::string> generic_names() const;

    /// Whether a binding can change its collider or its pose, with no write to the object itself.
    bool is_bound() const;

    /// Whether it is as another copy of it was.
    bool is_unchanged_from(const Object& other) const {
        return hash == other.hash && prototype == other.prototype && parent == other.parent && extras_ == other.extras_;
    }

    /// Of what it holds itself. See `bytes_of`.
    std::size_t bytes() const;

    /// "'door'", or "the coin 12".
    std::string description() const;

private:
    friend class Page;

    /// What most objects do not have.
    struct Extras {
        std::string name;
        std::vector<Id> children;
        Generics generics;
    };

    std::shared_ptr<Extras> extras_;
    const Page* page_;
    std::uint8_t row_ = 0;
};

class Page {
public:
    /// One bit for each row.
    using Rows = std::uint64_t;
    static constexpr std::size_t most_rows = 64;

    Page() = default;
    Page(const Page& other);
    Page& operator=(const Page&) = delete;

    /// By row. They include the destroyed.
    std::span<const Object> objects() const { return objects_; }
    Rows alive() const { return alive_; }
    Rows bound() const { return bound_; }
    /// Those that have any of these.
    Rows members(std::span<const Slot> components) const;

    void for_each(Rows rows, auto&& visit) const {
        for (; rows != 0; rows &= rows - 1) {
            visit(objects_[static_cast<std::size_t>(std::countr_zero(rows))]);
        }
    }

    /// Null unless that row overrides its prototype there.
    const Data* value(std::size_t row, Slot slot) const {
        const auto index = static_cast<std::size_t>(slot);
        const Column* column = index < columns_.size() ? columns_[index].get() : nullptr;
        return column != nullptr && column->places[row] != 0 ? &column->values[column->places[row] - 1U] : nullptr;
    }

    /// Copies in an object whose id is above all here, with its values.
    void add(const Object& object, const Catalogue& catalogue);
    void remove(std::size_t row);

    /// With no value, the row follows its prototype again. These leave the object's hash to the caller.
    void put(std::size_t row, const Property& property, const Data* value);
    void put_generic(std::size_t row, std::string_view name, const Data* value);

    Object& edit(std::size_t row) { return objects_[row]; }
    std::vector<Id>& edit_children(std::size_t row);

    /// About how much memory it takes that the other does not share. That may be null.
    std::size_t unshared_bytes(const Page* other) const;

private:
    friend class Object;

    struct Column {
        /// For each row, its place in `values` from 1, or 0.
        std::array<std::uint8_t, most_rows> places{};
        std::vector<Data> values;
    };

    void erase(std::size_t row, std::size_t slot);
    void update_member(std::size_t row, Slot component);
    void update_bound(std::size_t row);

    std::vector<Object> objects_;
    /// By slot. One that is null or past the end has no values.
    std::vector<std::shared_ptr<Column>> columns_;
    /// The living rows that have each component.
    std::vector<std::pair<Slot, Rows>> members_;
    Rows alive_ = 0;
    Rows bound_ = 0;
};

inline const Data* Object::own(Slot slot) const {
    return page_->value(row_, slot);
}

inline bool Object::is_bound() const {
    return (page_->bound() >> row_ & 1) != 0;
}

} // namespace tickyard::objects
