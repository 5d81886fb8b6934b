package dev.hookstudio.cli.output;

import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.share.Shareable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The results of saved cases as JUnit XML. CI posts it, so it is masked like any shared page. */
public final class JunitReport {
    private JunitReport() {}

    public static void print(Terminal terminal, List<CaseResult> results, Configuration config) {
        Shareable shareable = new Shareable(config).forCases();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(terminal.out());
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "hook-studio");
            xml.writeAttribute("tests", String.valueOf(results.size()));
            xml.writeAttribute(
                    "failures", count(results, result -> !result.mismatches().isEmpty()));
            xml.writeAttribute("errors", count(results, result -> result.trace() == null));
            for (CaseResult result : results) {
                xml.writeCharacters("\n  ");
                writeCase(xml, result, config.places(), shareable);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.flush();
            terminal.print("");
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, CaseResult result, Places places, Shareable shareable)
            throws XMLStreamException {
        Trace trace = result.trace();
        UnaryOperator<String> safe =
                text -> xmlSafe(trace == null ? shareable.text(text) : shareable.reply(text, trace.event()));
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", safe.apply(result.name()));
        xml.writeAttribute("classname", xmlSafe(places.show(result.file())));
        xml.writeAttribute("time", String.valueOf(trace == null ? 0 : trace.millis() / 1000.0));
        if (!result.passed()) {
            xml.writeStartElement(trace == null ? "error" : "failure");
            xml.writeAttribute("message", safe.apply(result.reasons().get(0)));
            xml.writeCharacters(safe.apply(String.join("\n", result.reasons())));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<CaseResult> results, Predicate<CaseResult> counted) {
        return String.valueOf(results.stream().filter(counted).count());
    }

    /** Replaces the characters that XML cannot represent, even escaped. */
    private static String xmlSafe(String text) {
        return Terminal.escapeCiCommands(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "\uFFFD");
    }
}
