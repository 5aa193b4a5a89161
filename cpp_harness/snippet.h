// What the C++ snippet of a case can use.
#pragma once

#include <torch/torch.h>

#include <fstream>

#include "indexing.h"
#include "options.h"
#include "packed.h"

namespace parity {

// `options.get<double>("lr")`. A snippet must read every option that its case sets.
inline Arguments options_of(const Arguments& arguments) {
  return Arguments(arguments["options"]);
}

}  // namespace parity
