// SPDX-License-Identifier: Apache-2.0
// Uses the Java bindings as an app would. check_in_tree.sh runs it with the sample page and a file to write.
import java.util.List;
import org.opencv.core.*;
import org.opencv.nick.*;

public class JavaConsumer {
    static void check(boolean holds, String what) {
        if (!holds)
            throw new AssertionError(what);
    }

    public static void main(String[] arguments) {
        System.loadLibrary(Core.NATIVE_LIBRARY_NAME);
        Mat page = new Mat(), plain = new Mat(), clean = new Mat();
        Size dpi = Nick.readPage(arguments[0], page);
        check(dpi.width == 200, "the resolution");
        Nick.nickThreshold(page, plain, 51, -0.15);
        Nick.binarize(page, clean);
        check(Nick.evaluate(plain, clean).get_fMeasure() > 85, "the two pages agree");
        Nick.localThreshold(page, plain, Nick.METHOD_SAUVOLA, 51, 0.2);
        check(Nick.evaluate(plain, clean).get_fMeasure() > 80, "Sauvola's page agrees");

        OCRParams params = new OCRParams();
        params.set_variables(List.of("preserve_interword_spaces=1"));
        OCR ocr = OCR.create("eng", params);
        OCRResult result = ocr.recognize(page, dpi);
        TextBox first = result.get_words().get(0);
        check(result.get_text().startsWith(first.get_text()) && first.get_box().width > 50, "the first word");

        List<OCRResult> regions = ocr.recognizeRegions(page, new MatOfRect(new Rect(0, 40, 1500, 130)));
        check(Nick.formatPages(regions, Nick.FORMAT_TEXT).startsWith(first.get_text()), "the title's region");
        check(ocr.recognizeBatch(List.of(page, clean)).size() == 2, "the batch");

        PageWriter pdf = PageWriter.create(arguments[1]);
        pdf.addPage(clean, dpi, result);
        pdf.close();

        WriterParams archival = new WriterParams();
        archival.set_pdfa(true);
        PageWriter copy = PageWriter.createInMemory(Nick.FORMAT_PDF, "", archival);
        copy.copyPage(PageReader.create(arguments[1]), 0);
        copy.close();
        PageReader reader = PageReader.createInMemory(copy.encodedBytes());
        check(reader.pageHasText(0) && reader.readingWarnings().isEmpty(), "the copy in memory");
        try {
            Nick.nickThreshold(page, plain, 50);
            check(false, "an even window is refused");
        } catch (CvException error) {
            check(error.getMessage().contains("is 50, but must be odd"), error.getMessage());
        }
    }
}
