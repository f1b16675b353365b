#pragma once

namespace tickyard {

/// One visitor for a variant, from a lambda for each of its types.
template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

} // namespace tickyard
