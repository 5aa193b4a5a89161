#include "model.h"

torch::Tensor Net::forward(const torch::Tensor& x) { return head(x); }
