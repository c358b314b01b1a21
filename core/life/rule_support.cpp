#include "core/life/rule_support.hpp"

namespace warplife {
namespace {

using Refusal = std::optional<std::string>;

Refusal unless_3x3(const Rule& rule) {
  if (rule.family() != Family::ranged) return std::nullopt;
  return "it does not run Larger than Life rules";
}

Refusal unless_plain(const Rule& rule) {
  if (rule.plain()) return std::nullopt;
  if (Refusal refusal = unless_3x3(rule)) return refusal;
  if (rule.states() > 2) return "it has only two states";
  if (rule.family() == Family::table) return "it does not run rule tables";
  return "this B0 rule alternates between two steps, and it has one";
}

Refusal unless_life_like(const Rule& rule) {
  if (!rule.plain() || rule.life_like()) return unless_plain(rule);
  return "it only counts neighbours, and this rule depends on where they are";
}

Refusal unless_generations(const Rule& rule) {
  return rule.family() == Family::generations ? Refusal() : "it is for Generations rules";
}

Refusal unless_ranged(const Rule& rule) {
  return rule.family() == Family::ranged ? Refusal() : "it is for Larger than Life rules";
}

Refusal unless_many_states(const Rule& rule) {
  return rule.plain() ? "it is for rules with more than two states" : unless_3x3(rule);
}

}  // namespace

constinit const RuleSupport RuleSupport::life_like{
    "Life-like", "Two states, by the count of the eight neighbours; B0 only with S8",
    unless_life_like};
constinit const RuleSupport RuleSupport::plain{
    "any", "Two states, by any 3x3 table, as in Hensel or MAP; B0 only with S8", unless_plain};
constinit const RuleSupport RuleSupport::generations{
    "Generations", "3x3 rules whose cells age through further states", unless_generations};
constinit const RuleSupport RuleSupport::ranged{"ranged", "Larger than Life and HROT",
                                                unless_ranged};
constinit const RuleSupport RuleSupport::any_3x3{
    "all-3x3", "Every rule but Larger than Life and HROT", unless_3x3};
constinit const RuleSupport RuleSupport::many_states{
    "multi-state", "Generations, History, Super, rule files, and B0 without S8",
    unless_many_states};

}  // namespace warplife
