// The headers that most files reach, compiled once: parsing them is over half the time of a build.
// A file still includes what it uses, which scripts/lint checks when given a few files by name.
#pragma once

#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <variant>
#include <vector>
