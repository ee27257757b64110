// SPDX-License-Identifier: Apache-2.0
// The small networks that make the reader's decisions. doc/training.md says how they are trained.
#pragma once

#include <cmath>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::learned {

/** A network over a list of things, such as words. It gives a row of log-odds for each row of features.

A first layer makes a state of each thing's features. In each round, two layers then add to that state what they make of
it, of its neighbours' states and of the mean of all. The rounds look 1, 2 and 4 neighbours far in turn, and one more
gives the outputs. Without neighbours, it is a plain perceptron.
*/
class Model
{
public:
    /// Each layer is its two sizes, its biases, and a row of weights for each input. They count in 512ths.
    Model(const short* first, const short* end);

    /// `neighbours` has a row of indices for each thing, with -1 where it has none.
    Mat1f run(const Mat1f& features, const Mat1i& neighbours = {}) const;

private:
    std::vector<Mat1f> layers_; ///< the biases are the first row
};

/// Whether a lone mark is a dash, a box or another sign.
const Model& signModel();
/// Whether a word or a line is text, and whether it has been read well enough to be kept.
const Model& textModel();
/// Whether the neural engine has read a piece of a line better than Tesseract.
const Model& choiceModel();
/// Which phrases share a block or a cell, and what role they have.
const Model& layoutModel();
/// Whether a grid of cells is a table.
const Model& tableModel();
/// Which of two blocks comes first.
const Model& orderModel();

inline float probabilityOf(float logOdds)
{
    return 1 / (1 + std::exp(-logOdds));
}

/// Collects the features of things, row by row.
class Features
{
public:
    /// For shares, flags and other numbers that stay near 1.
    template <class... Numbers>
    void add(Numbers... numbers)
    {
        (values_.push_back(static_cast<float>(numbers)), ...);
    }
    /// For lengths and counts of either sign, whose small values matter as much as their large ones.
    template <class... Numbers>
    void addWide(Numbers... numbers)
    {
        add(std::asinh(3 * static_cast<float>(numbers)) / 2 ...);
    }
    void addRatio(float over, float under) { add(2 * std::log(std::max(over, LEAST) / std::max(under, LEAST))); }

    /// Every row has been given the same number of features.
    Mat1f table(size_t rows) const
    {
        return rows == 0 ? Mat1f() : Mat(values_, true).reshape(1, static_cast<int>(rows));
    }

private:
    static constexpr float LEAST = 0.01F;
    std::vector<float> values_;
};

} // namespace cv::nick::learned
