package dev.skep;

import dev.skep.delta.Delta;
import dev.skep.function.HashFunctions;
import dev.skep.insert.CommitTogether;
import dev.skep.insert.WriteThroughConnector;
import dev.skep.placement.PlaceOnReducers;
import dev.skep.plan.PlanBuckets;
import dev.skep.plan.UseFastOperators;
import dev.skep.read.MarkNullTests;
import dev.skep.read.PlanScans;
import dev.skep.read.ReadEarly;
import dev.skep.read.ReadThroughConnector;
import dev.skep.rule.HiddenTables;
import dev.skep.sample.ResolveSamples;
import dev.skep.spark.ParserOrder;
import dev.skep.statement.table.CreateHiveTables;
import dev.skep.statement.table.DescribeLayout;
import dev.skep.statement.table.NameViewColumns;
import dev.skep.syntax.HiveQlParser;
import org.apache.spark.sql.SparkSessionExtensions;

/** Every rule that Skep adds to a session, in the order in which a statement meets them. */
final class SkepRules {
  private SkepRules() {}

  static void addTo(SparkSessionExtensions extensions) {
    HashFunctions.register();
    // Delta's parser takes CLUSTER BY (a, b) and constraints on any table for its own syntax.
    ParserOrder.injectAheadOf("io.delta", extensions, HiveQlParser::new);

    extensions.injectResolutionRule(HiddenTables::new);
    extensions.injectResolutionRule(ReadEarly::new);
    extensions.injectResolutionRule(MarkNullTests::new);
    extensions.injectResolutionRule(ResolveSamples::new);
    extensions.injectResolutionRule(WriteThroughConnector::new);
    extensions.injectPostHocResolutionRule(CommitTogether::new);
    extensions.injectPostHocResolutionRule(CreateHiveTables::new);
    extensions.injectPostHocResolutionRule(NameViewColumns::new);
    extensions.injectPostHocResolutionRule(DescribeLayout::new);

    extensions.injectPreCBORule(ReadThroughConnector::new);
    extensions.injectPreCBORule(PlaceOnReducers::new);

    extensions.injectPlannerStrategy(PlanBuckets::new);
    extensions.injectPlannerStrategy(session -> new PlanScans());
    extensions.injectColumnar(session -> new UseFastOperators());

    Delta.addTo(extensions);
  }
}
