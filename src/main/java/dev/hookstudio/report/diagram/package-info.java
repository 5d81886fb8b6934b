/** The lifecycle diagram, as shapes that the window and the guide both draw. */
package dev.hookstudio.report.diagram;
