// SPDX-License-Identifier: Apache-2.0
// Erases the blobs of ink that lose their vote, with a union-find over runs. Each kernel has a work-item for each row.
//
// A run is known by the index of its first pixel. Its entry in `sets` is a run of the same blob with a lower index, or
// its own index if it is the root. While votes are counted, a root's entry is instead NO_VOTES plus the votes, which
// is negative. Entries that other work-items may touch are accessed atomically.

#define NO_VOTES (-(1 << 30))

// Starts a kernel's loop over the runs of ink, from `run` up to `end`, of this work-item's row.
#define FOR_EACH_RUN                                                                                                   \
    const int row = get_global_id(0) * width;                                                                          \
    if ((int)get_global_id(0) < height)                                                                                \
        for (int run = row, end; (run = next_with(image, run, row + width, 0)) < row + width &&                        \
                                 (end = next_with(image, run, row + width, 255));                                      \
             run = end)

int next_with(__global const uchar* image, int at, int end, int value)
{
    while (at < end && image[at] != value)
        at++;
    return at;
}

int root_of(volatile __global int* sets, int run)
{
    int root = run;
    for (int parent; (parent = atomic_or(sets + root, 0)) != root;)
        root = parent;
    atomic_min(sets + run, root);
    return root;
}

void unite(volatile __global int* sets, int a, int b)
{
    a = root_of(sets, a);
    b = root_of(sets, b);
    while (a != b)
    {
        // If the higher one has just been hung elsewhere, that place is united with the lower one instead.
        const int low = min(a, b), high = max(a, b), was = atomic_min(sets + high, low);
        a = low;
        b = was == high ? low : was;
    }
}

__kernel void blobs_start(int height, int unused, __global const uchar* image, int width, __global int* sets)
{
    FOR_EACH_RUN sets[run] = run;
}

__kernel void blobs_unite(int height, int unused, __global const uchar* image, int width, volatile __global int* sets)
{
    int above = -1, above_end = (get_global_id(0) - 1) * width;
    FOR_EACH_RUN
    {
        // Runs touch at corners too. `above` is the last run of the row above that was looked at.
        while (row > 0 && above < row)
        {
            if (above >= 0 && above > end - width)
                break;
            if (above >= 0 && above_end >= run - width)
                unite(sets, run, above);
            if (above >= 0 && above_end > end - width)
                break;
            above = next_with(image, above_end, row, 0);
            above_end = next_with(image, above, row, 255);
        }
    }
}

__kernel void blobs_shorten(int height, int unused, __global const uchar* image, int width, volatile __global int* sets)
{
    FOR_EACH_RUN root_of(sets, run);
}

__kernel void blobs_open_vote(int height, int unused, __global const uchar* image, int width, __global int* sets)
{
    FOR_EACH_RUN sets[run] = sets[run] == run ? NO_VOTES : sets[run];
}

__kernel void blobs_vote(int height, int unused, __global const uchar* image, int width, volatile __global int* sets,
                         __global const uchar* links)
{
    FOR_EACH_RUN
    {
        int votes = 0;
        for (int at = run; at < end; at++)
            votes += vote_of(links[at]);
        const int root = atomic_or(sets + run, 0);
        atomic_add(sets + (root < 0 ? run : root), votes);
    }
}

__kernel void blobs_erase(int height, int unused, __global uchar* image, int width, __global const int* sets, int needed)
{
    FOR_EACH_RUN
    {
        if ((sets[run] < 0 ? sets[run] : sets[sets[run]]) - NO_VOTES < needed)
        {
            for (int at = run; at < end; at++)
                image[at] = 255;
        }
    }
}
