#pragma once

#include "core/driver/costs.hpp"

namespace phaseloop::node {

extern const CostTable node10_costs;
extern const CostTable node11_costs;
extern const CostTable node12_costs;
extern const CostTable node14_costs;
extern const CostTable node16_costs;
extern const CostTable node18_costs;
extern const CostTable node20_costs;
extern const CostTable node22_costs;
extern const CostTable node24_costs;
extern const CostTable node26_costs;

}  // namespace phaseloop::node
