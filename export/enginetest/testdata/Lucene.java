import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.QueryBuilder;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.NodeList;

/**
 * A Lucene index in the folder args[0], analysed as the Solr field type in its field.xml says.
 * Each line of input is a command and its text. Each but "add" is answered by one line.
 */
public class Lucene {
  public static void main(String[] args) throws Exception {
    Path dir = Path.of(args[0]);
    // This policy merges only neighbours, so a document's number is its place in the input.
    IndexWriterConfig config = new IndexWriterConfig(analyzer(dir, "index"))
        .setMergePolicy(new LogDocMergePolicy()).setRAMBufferSizeMB(128);
    IndexWriter writer = new IndexWriter(FSDirectory.open(dir.resolve("index")), config);
    IndexSearcher searcher = null;
    Analyzer queries = null;

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      String[] command = line.split(" ", 2);
      switch (command[0]) {
        case "add" -> {
          Document document = new Document();
          document.add(new TextField("text", command[1], Field.Store.NO));
          writer.addDocument(document);
        }
        case "reload" -> {
          queries = analyzer(dir, "query");
          searcher = new IndexSearcher(DirectoryReader.open(writer));
          out.println();
        }
        case "search" -> out.println(search(searcher, queries, command[1]));
        default -> throw new IllegalArgumentException(line);
      }
    }
    writer.rollback();
  }

  /** Builds an analyzer from the factories that Solr would use, and so parses the rules as Solr does. */
  static Analyzer analyzer(Path dir, String type) throws Exception {
    NodeList parts = DocumentBuilderFactory.newInstance().newDocumentBuilder()
        .parse(dir.resolve("field.xml").toFile()).getElementsByTagName("*");
    CustomAnalyzer.Builder builder = CustomAnalyzer.builder(dir);
    for (int i = 0; i < parts.getLength(); i++) {
      Element part = (Element) parts.item(i);
      if (!(part.getParentNode() instanceof Element parent) || !parent.getAttribute("type").equals(type)) {
        continue;
      }
      Map<String, String> settings = new HashMap<>();
      NamedNodeMap attributes = part.getAttributes();
      for (int j = 0; j < attributes.getLength(); j++) {
        settings.put(attributes.item(j).getNodeName(), attributes.item(j).getNodeValue());
      }
      String name = settings.remove("name");
      if (part.getTagName().equals("tokenizer")) {
        builder.withTokenizer(name, settings);
      } else {
        builder.addTokenFilter(name, settings);
      }
    }
    return builder.build();
  }

  static String search(IndexSearcher searcher, Analyzer analyzer, String phrase) throws Exception {
    StringJoiner hits = new StringJoiner(" ");
    Query query = new QueryBuilder(analyzer).createPhraseQuery("text", phrase);
    if (query != null) {
      for (ScoreDoc hit : searcher.search(query, Integer.MAX_VALUE).scoreDocs) {
        hits.add(Integer.toString(hit.doc));
      }
    }
    return hits.toString();
  }
}
