// The C++ port of resnet.py.
#pragma once

#include <torch/nn/module.h>
#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/batchnorm.h>
#include <torch/nn/modules/container/sequential.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/pooling.h>

namespace resnet {

namespace nn = torch::nn;

inline nn::Conv2d convolution(int64_t from, int64_t to, int64_t size, int64_t stride) {
  return nn::Conv2d(nn::Conv2dOptions(from, to, size).stride(stride).padding(size / 2).bias(false));
}

struct BasicBlockImpl : nn::Module {
  BasicBlockImpl(int64_t narrow, int64_t wide, int64_t stride) {
    conv1 = register_module("conv1", convolution(narrow, wide, 3, stride));
    bn1 = register_module("bn1", nn::BatchNorm2d(wide));
    conv2 = register_module("conv2", convolution(wide, wide, 3, 1));
    bn2 = register_module("bn2", nn::BatchNorm2d(wide));
    register_module("relu", relu);
    if (stride != 1) {
      downsample = register_module(
          "downsample",
          nn::Sequential(convolution(narrow, wide, 1, stride), nn::BatchNorm2d(wide)));
    }
  }

  torch::Tensor forward(const torch::Tensor& x) {
    const torch::Tensor shortcut = downsample ? downsample->forward(x) : x;
    const torch::Tensor branch = bn2(conv2(relu(bn1(conv1(x)))));
    return relu(branch + shortcut);
  }

  nn::Conv2d conv1{nullptr}, conv2{nullptr};
  nn::BatchNorm2d bn1{nullptr}, bn2{nullptr};
  nn::ReLU relu;
  nn::Sequential downsample{nullptr};
};
TORCH_MODULE(BasicBlock);

inline nn::Sequential stage(int64_t narrow, int64_t wide, int64_t stride) {
  return nn::Sequential(BasicBlock(narrow, wide, stride), BasicBlock(wide, wide, 1));
}

struct ResNet18Impl : nn::Module {
  explicit ResNet18Impl(int64_t classes = 1000, int64_t width = 64) {
    conv1 = register_module("conv1", convolution(3, width, 7, 2));
    bn1 = register_module("bn1", nn::BatchNorm2d(width));
    register_module("relu", relu);
    register_module("maxpool", maxpool);
    layer1 = register_module("layer1", stage(width, width, 1));
    layer2 = register_module("layer2", stage(width, 2 * width, 2));
    layer3 = register_module("layer3", stage(2 * width, 4 * width, 2));
    layer4 = register_module("layer4", stage(4 * width, 8 * width, 2));
    register_module("avgpool", avgpool);
    fc = register_module("fc", nn::Linear(8 * width, classes));
  }

  torch::Tensor forward(const torch::Tensor& images) {
    torch::Tensor x = maxpool(relu(bn1(conv1(images))));
    x = layer4->forward(layer3->forward(layer2->forward(layer1->forward(x))));
    return fc(avgpool(x).flatten(1));
  }

  nn::Conv2d conv1{nullptr};
  nn::BatchNorm2d bn1{nullptr};
  nn::ReLU relu;
  nn::MaxPool2d maxpool{nn::MaxPool2dOptions(3).stride(2).padding(1)};
  nn::Sequential layer1{nullptr}, layer2{nullptr}, layer3{nullptr}, layer4{nullptr};
  nn::AdaptiveAvgPool2d avgpool{1};
  nn::Linear fc{nullptr};
};
TORCH_MODULE(ResNet18);

}  // namespace resnet
