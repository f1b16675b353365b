#include "script/reload/function_match.h"

#include "core/transformed.h"

#include <algorithm>
#include <numeric>

namespace tickyard::script {
namespace {

/// The share of their code that two functions must have in common to be taken for one. Lower, and a timer whose
/// function was deleted would run an unrelated one; higher, and it would keep old code after a large edit.
constexpr double least_likeness_if_renamed = 0.8;
constexpr double least_likeness_if_unnamed = 0.3;

const FunctionCode& function_in(const Code& code, int number) {
    return code.functions[static_cast<std::size_t>(number)];
}

/// In order. Names count double, since short functions have much the same instructions.
std::vector<Hash> features_of(const FunctionCode& function) {
    std::vector<Hash> features(function.instructions.begin(), function.instructions.end());
    const auto add = [&](std::string_view name) { features.insert(features.end(), 2, hash_bytes(name)); };
    std::ranges::for_each(function.constants, add);
    std::ranges::for_each(function.context, add);
    std::ranges::for_each(function.locals, add, &LocalVariable::name);
    std::ranges::for_each(function.upvalues, add, &Upvalue::name);
    std::ranges::sort(features);
    return features;
}

/// Its name, or for an argument the texts before it.
std::string label_of(const FunctionCode& function) {
    std::string label = function.name;
    for (const std::string& constant : function.context) {
        label += function.name.empty() && constant.starts_with('s') ? '"' + constant : "";
    }
    return label;
}

double share_in_common(const std::vector<Hash>& a, const std::vector<Hash>& b) {
    std::vector<Hash> common;
    std::ranges::set_intersection(a, b, std::back_inserter(common));
    return 2 * static_cast<double>(common.size()) / static_cast<double>(a.size() + b.size());
}

class FunctionMatcher {
public:
    FunctionMatcher(const Code& from, const Code& to)
        : from_(from), to_(to), matches_(from.functions.size(), -1), taken_(to.functions.size()) {}

    std::vector<int> run() {
        take(0, 0);
        // Each function comes before those that it defines.
        for (std::size_t number = 0; number < matches_.size(); ++number) {
            if (matches_[number] >= 0) {
                match_siblings(from_.functions[number].children, function_in(to_, matches_[number]).children);
            }
        }
        return matches_;
    }

private:
    using ByName = std::map<std::string, std::vector<int>>;

    static ByName by_name(const Code& code, const std::vector<int>& numbers) {
        ByName named;
        for (const int number : numbers) {
            named[label_of(function_in(code, number))].push_back(number);
        }
        return named;
    }

    void take(int old_number, int new_number) {
        if (matches_[static_cast<std::size_t>(old_number)] < 0 && !taken_[static_cast<std::size_t>(new_number)]) {
            matches_[static_cast<std::size_t>(old_number)] = new_number;
            taken_[static_cast<std::size_t>(new_number)] = true;
        }
    }

    /// The most alike first, and of those the nearest in order.
    void match_by_likeness(const std::vector<int>& olds, const std::vector<int>& news, double least) {
        const auto features = transformed(news, [&](int number) { return features_of(function_in(to_, number)); });
        std::vector<std::tuple<double, std::size_t, int, int>> pairs;
        for (std::size_t i = 0; i < olds.size() && !news.empty(); ++i) {
            const std::vector<Hash> own = features_of(function_in(from_, olds[i]));
            for (std::size_t j = 0; j < news.size(); ++j) {
                const FunctionCode& was = function_in(from_, olds[i]);
                const FunctionCode& is = function_in(to_, news[j]);
                const double share = share_in_common(own, features[j]);
                // Under another label, a handler is taken for another one unless it has not been touched.
                const bool relabelled = was.name.empty() && label_of(was) != label_of(is);
                const bool untouched = was.instructions == is.instructions && was.constants == is.constants;
                if (untouched || (share >= least && !relabelled)) {
                    pairs.emplace_back(-share, std::max(i, j) - std::min(i, j), olds[i], news[j]);
                }
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [unlikeness, distance, old_number, new_number] : pairs) {
            take(old_number, new_number);
        }
    }

    void match_siblings(std::vector<int> olds, std::vector<int> news) {
        ByName candidates = by_name(to_, news);
        for (const auto& [name, numbers] : by_name(from_, olds)) {
            const bool certain = !name.empty() || numbers.size() == candidates[name].size();
            match_by_likeness(numbers, candidates[name], certain ? 0 : least_likeness_if_unnamed);
        }
        std::erase_if(olds, [&](int number) { return matches_[static_cast<std::size_t>(number)] >= 0; });
        std::erase_if(news, [&](int number) { return taken_[static_cast<std::size_t>(number)]; });
        match_by_likeness(olds, news, least_likeness_if_renamed);
    }

    const Code& from_;
    const Code& to_;
    std::vector<int> matches_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<int> match_functions(const Code& from, const Code& to) {
    if (from.text != to.text) {
        return FunctionMatcher(from, to).run();
    }
    std::vector<int> same(from.functions.size());
    std::iota(same.begin(), same.end(), 0);
    return same;
}

bool is_same_function(const Code& from, int old_number, const Code& to, int new_number) {
    const FunctionCode& a = function_in(from, old_number);
    const FunctionCode& b = function_in(to, new_number);
    const auto same_upvalue = [](const Upvalue& x, const Upvalue& y) {
        return x.name == y.name && x.file_level_name == y.file_level_name;
    };
    const auto same_child = [&](int x, int y) { return is_same_function(from, x, to, y); };
    return a.instructions == b.instructions && a.constants == b.constants && a.locals == b.locals &&
           a.parameters == b.parameters && std::ranges::equal(a.upvalues, b.upvalues, same_upvalue) &&
           std::ranges::equal(a.children, b.children, same_child);
}

} // namespace tickyard::script
