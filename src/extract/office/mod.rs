//! Word, Excel and OpenDocument files, which are all XML in a zip archive.

mod archive;
mod asides;
pub(super) mod docx;
mod docx_styles;
mod odf_styles;
pub(super) mod ods;
pub(super) mod odt;
mod sheet;
mod style;
pub(super) mod xlsx;
mod xlsx_boxes;
mod xlsx_styles;
mod xml;
