// Declares what generated readers throw.
#pragma once

#include "kaitaistruct.h"

namespace kaitai {

template <typename T> struct validation_expr_error {
    validation_expr_error(const T& actual, kstream* stream, std::string path);
};

template <typename T> struct validation_not_equal_error {
    validation_not_equal_error(const T& wanted, const T& actual, kstream* stream, std::string path);
};

template <typename T> struct validation_greater_than_error {
    validation_greater_than_error(const T& most, const T& actual, kstream* stream, std::string path);
};

}
