#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tools/pch/standard.hpp"
