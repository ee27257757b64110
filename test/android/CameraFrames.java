// SPDX-License-Identifier: Apache-2.0
// Feeds the Android sample padded frames on a desktop JVM. Its argument says whether OpenCL has to do the work.
import java.nio.ByteBuffer;
import org.opencv.samples.nick.CameraThreshold;

public class CameraFrames {
    static final int WIDTH = 322, HEIGHT = 240, STRIDE = 384;

    static boolean isInk(int x, int y, int shift) {
        return x > 40 && x < 280 && y > 40 && y < 200 && (x + shift) % 16 < 4 && y % 40 < 24;
    }

    /** Strokes on paper that darkens to the right. The padding is black, and the last row has none. */
    static ByteBuffer frame(int shift) {
        ByteBuffer plane = ByteBuffer.allocateDirect(STRIDE * (HEIGHT - 1) + WIDTH);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++)
                plane.put(y * STRIDE + x, (byte) ((230 - x / 3) / (isInk(x, y, shift) ? 4 : 1)));
        }
        return plane;
    }

    static void refuses(Runnable call, String cause) {
        try {
            call.run();
        } catch (RuntimeException error) {
            if (error.getMessage().contains(cause))
                return;
        }
        throw new AssertionError("no error said: " + cause);
    }

    public static void main(String[] arguments) {
        ByteBuffer result = ByteBuffer.allocateDirect(WIDTH * HEIGHT);
        for (boolean cleans : new boolean[] {false, true}) {
            CameraThreshold threshold = new CameraThreshold(cleans);
            for (int shift : new int[] {0, 0, 7}) {
                if (threshold.apply(frame(shift), WIDTH, HEIGHT, STRIDE, result) != Boolean.parseBoolean(arguments[0]))
                    throw new AssertionError("the wrong device did the work");
                int wrong = 0;
                for (int i = 0; i < WIDTH * HEIGHT; i++)
                    wrong += (result.get(i) == 0) != isInk(i % WIDTH, i / WIDTH, shift) ? 1 : 0;
                if (wrong > WIDTH * HEIGHT / 200)
                    throw new AssertionError(wrong + " pixels are wrong");
            }
            refuses(() -> threshold.apply(frame(0), WIDTH, HEIGHT + 1, STRIDE, result), "too small");
            refuses(() -> threshold.apply(frame(0), WIDTH, HEIGHT, WIDTH - 1, result), "row stride");
            refuses(() -> threshold.apply(ByteBuffer.allocate(1), 1, 1, 1, result), "direct");
            threshold.close();
            refuses(() -> threshold.apply(frame(0), WIDTH, HEIGHT, STRIDE, result), "closed");
        }
    }
}
