// GCC's <bits/stdc++.h> includes the whole standard library. This stands in for it where the
// compiler has none, as on macOS.
#pragma once

#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <complex>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif

// Solutions often call these two functions of GCC's library. Clang's has no __lg, and its __gcd
// refuses signed numbers.
#ifdef _LIBCPP_VERSION
namespace std {
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
template <class T> constexpr T __signed_gcd(T a, T b) { return b == 0 ? a : __signed_gcd<T>(b, a % b); }
} // namespace std
#define __gcd __signed_gcd
#endif
