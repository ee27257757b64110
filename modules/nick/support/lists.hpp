// SPDX-License-Identifier: Apache-2.0
// Small operations on lists: order statistics, mapping and filtering, and disjoint sets.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace cv::nick {

/// The quantile `share`, from 0 to 1, of the values, without interpolation. It is 0 for an empty list.
template <class Number>
Number quantileOf(std::vector<Number> values, double share)
{
    if (values.empty())
        return 0;
    const auto at = values.begin() + std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size())),
                                              values.end() - values.begin() - 1);
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

template <class Number>
Number median(std::vector<Number> values)
{
    return quantileOf(std::move(values), 0.5);
}

/// The median of values, each with its weight. 0 for an empty list.
inline float weightedMedian(std::vector<std::pair<float, float>> values)
{
    std::sort(values.begin(), values.end());
    double remaining = 0;
    for (const auto& value : values)
        remaining += value.second / 2;
    for (const auto& [value, weight] : values)
    {
        remaining -= weight;
        if (remaining < 0)
            return value;
    }
    return 0;
}

/// The numbers from 0 up to, but without, `count`.
inline std::vector<int> indices(size_t count)
{
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// The results of `function` for each of the `items`.
template <class Items, class Function>
auto mapped(const Items& items, const Function& function)
{
    std::vector<std::decay_t<decltype(function(*items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items)
        results.push_back(function(item));
    return results;
}

template <class Item, class Test>
std::vector<Item> filtered(const std::vector<Item>& items, const Test& test)
{
    std::vector<Item> kept;
    std::copy_if(items.begin(), items.end(), std::back_inserter(kept), test);
    return kept;
}

/// The lists, one after another.
template <class Item>
std::vector<Item> joined(const std::vector<std::vector<Item>>& lists)
{
    std::vector<Item> all;
    for (const std::vector<Item>& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

template <class Items, class Test>
int countIf(const Items& items, const Test& test)
{
    return static_cast<int>(std::count_if(items.begin(), items.end(), test));
}

/// A stable sort in ascending order of `key`.
template <class Item, class Key>
void sortBy(std::vector<Item>& items, const Key& key)
{
    std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key(a) < key(b); });
}

/// Union-find.
class DisjointSets
{
public:
    explicit DisjointSets(size_t count) : parents_(indices(count)) {}

    int find(int item)
    {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    void join(int a, int b)
    {
        const int first = find(a), second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

    /// The members of each set. The sets are ordered by their first member.
    std::vector<std::vector<int>> sets()
    {
        std::vector<std::vector<int>> all;
        std::vector<size_t> places(parents_.size());
        for (const int item : indices(parents_.size()))
        {
            if (find(item) == item)
            {
                places[item] = all.size();
                all.emplace_back();
            }
            all[places[find(item)]].push_back(item);
        }
        return all;
    }

private:
    std::vector<int> parents_;
};

} // namespace cv::nick
