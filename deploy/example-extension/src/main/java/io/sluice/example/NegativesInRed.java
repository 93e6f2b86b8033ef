package io.sluice.example;

import com.alibaba.excel.write.handler.SheetWriteHandler;
import com.alibaba.excel.write.handler.context.SheetWriteHandlerContext;
import org.apache.poi.ss.usermodel.ComparisonOperator;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.util.CellRangeAddress;

/** An ordinary EasyExcel write handler. */
final class NegativesInRed implements SheetWriteHandler {
    @Override
    public void afterSheetCreate(SheetWriteHandlerContext context) {
        var formatting = context.getWriteSheetHolder().getSheet().getSheetConditionalFormatting();
        var negative = formatting.createConditionalFormattingRule(ComparisonOperator.LT, "0");
        negative.createFontFormatting().setFontColorIndex(IndexedColors.RED.getIndex());
        formatting.addConditionalFormatting(
                new CellRangeAddress[] {CellRangeAddress.valueOf("A2:XFD1048576")}, negative);
    }
}
