// SPDX-License-Identifier: Apache-2.0
package org.opencv.samples.nick;

import java.nio.ByteBuffer;

/**
 * Turns the frames of a camera into black and white. In CameraX's ImageAnalysis.Analyzer:
 *
 * <pre>
 * ImageProxy.PlaneProxy luma = image.getPlanes()[0];
 * threshold.apply(luma.getBuffer(), image.getWidth(), image.getHeight(), luma.getRowStride(), result);
 * image.close();
 * </pre>
 */
public final class CameraThreshold implements AutoCloseable {
    static {
        System.loadLibrary("camera_threshold");
    }

    private long handle;

    /** With cleans, it uses cv::nick::Binarizer. Otherwise it uses the plain NICK threshold, which is faster. */
    public CameraThreshold(boolean cleans) {
        handle = create(cleans);
    }

    /**
     * Reads the Y plane of a YUV_420_888 frame, or the start of an NV21 frame, whose row stride is its width. It
     * writes width x height bytes to result: 0 for ink and 255 for paper. Both buffers must be direct.
     *
     * @return whether OpenCL did the work
     */
    public synchronized boolean apply(ByteBuffer plane, int width, int height, int rowStride, ByteBuffer result) {
        if (handle == 0)
            throw new IllegalStateException("the CameraThreshold is closed");
        return threshold(handle, plane, width, height, rowStride, result);
    }

    @Override
    public synchronized void close() {
        destroy(handle);
        handle = 0;
    }

    private static native long create(boolean cleans);

    private static native void destroy(long handle);

    private static native boolean threshold(long handle, ByteBuffer plane, int width, int height, int rowStride,
                                            ByteBuffer result);
}
