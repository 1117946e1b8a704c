import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.StringJoiner;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Parses a query from each line of input, and prints its terms and groups. Queries and terms are in Base64. */
public class Parse {
  public static void main(String[] args) throws Exception {
    QueryParser parser = new QueryParser("default", new KeywordAnalyzer());
    parser.setSplitOnWhitespace(true);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      try {
        System.out.println(describe(parser.parse(new String(Base64.getDecoder().decode(line), StandardCharsets.UTF_8))));
      } catch (ParseException e) {
        System.out.println("refused");
      }
    }
  }

  /** Anything but a plain term or a choice of such comes out as "syntax". */
  static String describe(Query query) {
    if (query instanceof TermQuery term && term.getTerm().field().equals("default")) {
      return Base64.getEncoder().encodeToString(term.getTerm().text().getBytes(StandardCharsets.UTF_8));
    }
    if (query instanceof BooleanQuery group) {
      StringJoiner clauses = new StringJoiner(" ", "(", ")");
      for (BooleanClause clause : group) {
        clauses.add(clause.getOccur() == BooleanClause.Occur.SHOULD ? describe(clause.getQuery()) : "syntax");
      }
      return clauses.toString();
    }
    return "syntax";
  }
}
