package dev.espalier.compiler.internal.finding;

/** What is said about XML files, and about the nodes, keys and scripts in them. */
public final class XmlMessages {
  // Parts that go with several messages.
  public static final String UNREAD_FILE = "\n  not read: %s: %s";
  public static final String ADD_CHILD = "add a child.";
  public static final String GROUP_CHILDREN =
      "group some of them under a <Sequence>, or move them out.";
  public static final String WRITE_KEY_OR = "write it earlier, or ";
  public static final String CREATE_KEY_OR = "create it with :=, or ";
  public static final String OTHER_KEY_OR = "did you mean \"%4$s\"? If not, ";
  private static final String ADD_FIELD =
      "give the robot a field of that name that is not private.";
  private static final String ADD_FIELD_OR_INPUT =
      "give the robot a field of that name that is not private, or list it in inputs = {..} and set it from the application.";
  private static final String BREAK_CYCLE =
      "remove one step of the cycle; to run a tree again, use <Repeat>.";

  // Files.
  public static final Message NOT_A_PATH =
      Problem.XML_NOT_FOUND.says("\"%s\" is not a path: %s.", "correct it.");
  public static final Message FILE_NOT_FOUND =
      Problem.XML_NOT_FOUND.says(
          "Cannot find \"%s\" on the source path or in a folder of the class path, nor at:%s",
          "put it beside the source file, or in src/main/resources.");
  public static final Message CANNOT_READ =
      Problem.XML_NOT_FOUND.says("Cannot read %s: %s.", "check the path.");
  public static final Message UNWATCHED_FILE =
      Problem.UNWATCHED_XML.says(
          "Gradle will not notice an edit to \"%s\": the manual's set-up has it watch the .xml files under src.",
          "move the file there, or add it to the inputs of the compile task and silence this warning.");
  public static final Message FILE_TOO_LARGE =
      Problem.BAD_XML.says("This file is larger than 8 MB.", "split it, and use <include>.");
  public static final Message FILE_TOO_DEEP =
      TreeMessages.tooLarge("This file has more than 256 levels.");
  public static final Message EMPTY_FILE =
      Problem.BAD_XML.says("This file is empty.", "save the tree in it.");
  public static final Message BAD_ENCODING =
      Problem.BAD_XML.says(
          "This line is not valid %s.",
          "save the file as UTF-8, or name its encoding in <?xml ..?>.");
  public static final Message MALFORMED =
      Problem.BAD_XML.says(
          "This is not well-formed XML: %s", "correct the file at or just before this place.");
  public static final Message DOCTYPE =
      Problem.BAD_XML.says(
          "A tree file cannot have a DTD or entities.", "remove the <!DOCTYPE ..>.");
  public static final Message UNCLOSED_VALUE =
      Problem.BAD_XML.says("The value that begins here has no closing quote.", "end it with %s.");
  public static final Message MISSING_ATTRIBUTE =
      Problem.BAD_XML.says("<%s> has no %s.", "add %2$s=\"..\".");
  public static final Message NOT_A_TREE_FILE =
      Problem.BAD_XML.says(
          "A tree file begins with <root>, not <%s>.",
          "name a file of BehaviorTree.CPP or Groot2.");
  public static final Message BAD_FORMAT =
      Problem.BAD_XML.says("BTCPP_format is \"%s\".", "use format 3 or 4.");
  public static final Message MISSING_INCLUDE =
      Problem.XML_NOT_FOUND.says("The included file \"%s\" does not exist.", "correct the path.");
  public static final Message INCLUDE_CYCLE =
      Problem.XML_CYCLE.says("A file includes itself: %s.", BREAK_CYCLE);
  public static final Message INCLUDES_TOO_DEEP =
      Problem.BAD_XML.says(
          "Includes are nested more than 100 deep.", "include the files side by side.");

  // Trees and subtrees.
  public static final Message NO_TREE =
      Problem.BAD_XML.says("This file holds no tree.", "name a file with a <BehaviorTree>.");
  public static final Message NO_MAIN_TREE =
      Problem.BAD_XML.says(
          "This file has the trees %s, and does not say which is the main one.",
          "choose one with tree = \"ID\" (--tree ID on the command line), or add main_tree_to_execute to <root>.");
  public static final Message TREE_DEFINED_TWICE =
      Problem.BAD_XML.says(
          "The tree \"%s\" is also defined, differently, at %s:%s.",
          "rename one of them, or leave one of the files out.");
  public static final Message UNKNOWN_MAIN_TREE = unknownTree("name one of %s.");
  public static final Message UNKNOWN_SUBTREE =
      unknownTree(
          "add its file or folder with with = \"..\", or write it as a static method of the robot that takes the TreeBuilder.");
  public static final Message UNKNOWN_SUBTREE_IN_SCAFFOLD =
      unknownTree("add its file or folder with --with.");
  public static final Message SUBTREE_CYCLE =
      Problem.XML_CYCLE.says("A subtree contains itself: %s -> %s.", BREAK_CYCLE);
  public static final Message TREE_NEEDS_ONE_CHILD =
      Problem.BAD_CHILDREN.says(
          "The tree \"%s\" needs exactly one child, but has %s.",
          "put its nodes under one <Sequence>.");
  public static final Message SUBTREE_WITH_CHILDREN =
      Problem.BAD_CHILDREN.says(
          "<SubTree> needs no children, but has %s.", "move them into the <BehaviorTree>.");
  public static final Message STATEFUL_SUBTREE_REUSED =
      Problem.UNSUPPORTED_SYNTAX.says(
          "This XML subtree has keys or state, and stands in two places of the tree.",
          "call bt.xml(..) once for each place.");

  // Nodes and their methods.
  public static final Message UNKNOWN_NODE = unknownNode("add a method \"%s\" with %s.");
  public static final Message NODE_NOT_ANNOTATED = unknownNode("annotate \"%s\" with %s.");
  public static final Message TREE_AS_NODE =
      unknownNode("it is a tree: write <SubTree ID=\"%1$s\"/>.");
  public static final Message MISSPELT_BUILTIN =
      unknownNode(
          "did you mean \"%s\"? If it is a node of your own, declare it in a TreeNodesModel.");
  public static final Message AMBIGUOUS_NODE =
      Problem.AMBIGUOUS_NODE.says(
          "\"%s\" fits both %s and %s.", "mark the one that is meant with @NodeId.");
  public static final Message WRONG_CHILDREN_FOR_METHOD =
      Problem.BAD_CHILDREN.says(
          "%s needs %s, but has %s.",
          "a @Control method takes a Child for one child, or Children for several; an @Action or a @Condition has none.");
  public static final Message LEAF_AND_PARENT =
      Problem.BAD_XML.says(
          "%s has children in one place and none in another (%s).", "correct one of them.");

  // Ports.
  public static final Message UNKNOWN_PORT = unknownPort("use one of %s.");
  public static final Message NODE_HAS_NO_PORTS = unknownPort("remove it.");
  public static final Message TOO_MANY_CASES =
      unknownPort("use the Switch for that number of cases.");
  public static final Message MISSPELT_ATTRIBUTE = unknownPort("did you mean \"%s\"?");
  public static final Message NO_SUCH_PARAMETER =
      unknownPort("remove it, or add a parameter of that name to %s.");
  public static final Message NO_PARAMETER_NAMES =
      unknownPort("compile %s with -parameters, or name its ports with @Port.");
  public static final Message PORT_GIVEN_TWICE =
      Problem.BAD_PORT.says(
          "\"%s\" and \"%s\" both fit the parameter \"%s\" of %s.",
          "remove one, or give each a parameter with @Port(\"its name\").");
  public static final Message OPTIONAL_PRIMITIVE =
      Problem.BAD_PORT.says(
          "%s is optional, but a %s cannot be null.",
          "give it a defaultValue, or take it as a key such as DoubleKey.");
  public static final Message MISSING_PORT =
      Problem.BAD_PORT.says("%s has no value.", "add %s=\"..\".");
  public static final Message MISSING_ARGUMENT =
      Problem.BAD_PORT.says(
          "%s has no value.",
          "add %s=\"..\", or mark the parameter with @Port(defaultValue = \"..\").");
  public static final Message PORT_MAY_BE_EMPTY =
      Problem.BAD_PORT.says(
          "%s may have no value.",
          "pass one where the subtree is used, or give the port a literal as its defaultValue.");
  public static final Message TEXT_IN_TWO_WAY_PORT =
      Problem.BAD_PORT.says(
          "%s is read and written, and BehaviorTree.CPP would read the text \"%s\" but write the key of that name.",
          "write %s=\"{%2$s}\".");
  public static final Message OUTPUT_NEEDS_KEY =
      Problem.BAD_PORT.says(
          "%s is an output, but \"%s\" is not a key.",
          "put a key in braces; if the method only reads it, mark the parameter with @Port(optional = true).");
  public static final Message PORT_NEEDS_KEY =
      Problem.BAD_PORT.says("%s needs a key that can change.", "add %s=\"{key}\".");
  public static final Message PORT_NEEDS_LITERAL =
      Problem.BAD_PORT.says(
          "%s shapes the compiled code, so it cannot be read from a key that changes.",
          "write a literal, here or where the subtree is used.");

  // Values that a built-in node cannot take.
  public static final Message BAD_FLAG = badValue("write true or false.");
  public static final Message BAD_STATUS = badValue("write SUCCESS, FAILURE, RUNNING or SKIPPED.");
  public static final Message BAD_COUNT = badValue("use 0 or more, or -1 for no end.");
  public static final Message BAD_THRESHOLD =
      badValue("use a count from 1 to %s, the number of its children, or -1 for all.");
  public static final Message BAD_PROBABILITY = badValue("use a number from 0 to 1.");
  public static final Message BAD_WEIGHTS =
      badValue(
          "give each child a number of 0 or more, as in \"70;30\", and at least one of them more than 0.");
  public static final Message BAD_RATE = badValue("use a rate above 0.");
  public static final Message BAD_TIME = badValue("use a time of 0 or more milliseconds.");
  public static final Message TIME_WITH_EXPONENT = badValue("write it without an exponent.");
  public static final Message TIME_BELOW_ONE =
      badValue("use whole milliseconds. BehaviorTree.CPP reads this as 0.");

  // Literals and conversions.
  public static final Message LITERAL_TOO_LONG =
      Problem.BAD_PORT.says(
          "A literal is longer than 20,000 characters.",
          "keep it in a field of the robot, and pass it as a key.");
  public static final Message BAD_BOOLEAN = badLiteral("write true or false, or a {key}.");
  public static final Message BAD_NUMBER =
      badLiteral("write a number of that type with a point for decimals, or a {key}.");
  public static final Message BAD_CONSTANT = badLiteral("write one of %s.");
  public static final Message NO_CONVERTER =
      badLiteral("write a {key}, or add a static @Converter method from String to %2$s.");
  public static final Message TWO_CONVERTERS =
      Problem.BAD_SIGNATURE.says("Both %s and %s convert to %s.", "keep one @Converter.");
  public static final Message BAD_CONVERTER =
      Problem.BAD_SIGNATURE.says(
          "The tree cannot call the @Converter \"%s\".",
          "make it static, take one String, and declare no checked exception.");
  public static final Message WRONG_TYPE =
      Problem.TYPE_CLASH.says(
          "%s needs %s, but is given %s.",
          "give the key a type that fits, in the ports that use it or as a field of the robot.");
  public static final Message AMBIGUOUS_CONSTANT =
      Problem.TYPE_CLASH.says(
          "%s names %s, which has different numbers in %s.",
          "use it with a key of its enum, or rename one of the constants.");
  public static final Message AMBIGUOUS_DIGITS =
      Problem.TYPE_CLASH.says(
          "%s turns a number into text that BehaviorTree.CPP writes as 1 or as 1.000000, depending on which write to its key comes first.",
          "give the key one first value, such as 0 or 0.0, before anything else writes it.");

  // Keys.
  public static final Message KEY_OF_OTHER_TYPE =
      Problem.TYPE_CLASH.says(
          "%s is %s, but the key \"%s\" is %s, by %s.",
          "give both the same type, or use another key.");
  public static final Message NOT_A_QUEUE =
      Problem.TYPE_CLASH.says(
          "%s needs an array or a Queue of %s, but is given %s.",
          "change the type of the key \"%s\", or use the Loop for its type.");
  public static final Message KEYS_SHARE_FIELD =
      Problem.BAD_PORT.says(
          "The keys \"%s\" and \"%s\" both fit the field \"%s\".",
          "spell them the same if they are one key, or else rename one.");
  public static final Message UNTYPED_KEY_FIELD =
      Problem.TYPE_CLASH.says(
          "The field \"%s\" is a key without a type.",
          "declare it as Key<..>, IntKey or the like.");
  public static final Message WRITES_FINAL_FIELD =
      Problem.BAD_PORT.says(
          "%s writes the key \"%s\", which is the final field \"%s\".",
          "remove \"final\", or rename the field if it is not meant as this key.");
  public static final Message CANNOT_UNSET_FIELD = plainField("be unset");
  public static final Message CANNOT_WATCH_FIELD = plainField("tell when it was written");
  public static final Message SCRIPT_FROM_CHANGING_KEY =
      Problem.BAD_PORT.says(
          "%s takes a script or a name from the key \"%s\", which can change.",
          "write it as a literal, here or where the subtree is used.");
  public static final Message KEY_NAME_IN_BRACES =
      Problem.BAD_PORT.says(
          "To BehaviorTree.CPP, %s=\"{%s}\" is the key whose name is in \"%2$s\", and no key is looked up at run time here.",
          "for that key itself, write %1$s=\"%2$s\".");
  public static final Message UNSET_KEY = unsetKey(ADD_FIELD);
  public static final Message UNSET_KEY_OR_INPUT = unsetKey(ADD_FIELD_OR_INPUT);
  public static final Message UNSET_SUBTREE_KEY =
      unsetKey("pass it to the subtree: %s=\"{..}\" or _autoremap=\"true\".");
  public static final Message UNSET_BEFORE_GET = unsetOnPath("ask isSet() before get().");
  public static final Message UNSET_FOR_PARAMETER =
      unsetOnPath("mark the parameter with @Port(optional = true).");
  public static final Message UNSET_FOR_BUILTIN =
      unsetOnPath("give it a first value in a <Script>.");
  public static final Message IDLE_WATCH = idleWatch(ADD_FIELD);
  public static final Message IDLE_WATCH_OR_INPUT = idleWatch(ADD_FIELD_OR_INPUT);

  // What the libraries ignore, or do in another way.
  public static final Message IDLE_RATE_CONTROLLER =
      Problem.NO_EFFECT.says(
          "RateController has no effect here, nor in Navigation2: its parent resets it whenever its child has ended, so it limits nothing.",
          "put it directly under a PipelineSequence, before the child that takes time; or use <EspalierThrottle msec=\"..\">.");
  public static final Message IDLE_UNSET =
      Problem.NO_EFFECT.says(
          "UnsetBlackboard has no effect here, nor in BehaviorTree.CPP: it reaches only the keys of its own tree, not one that is remapped or has an @.",
          "move it into the tree that owns \"%s\", or remove it.");
  public static final Message FRACTION_OF_MILLISECOND =
      Problem.NO_EFFECT.says(
          "The fraction in %s=\"%s\" has no effect here, nor in BehaviorTree.CPP: times are whole milliseconds.",
          "write a whole number.");
  public static final Message ENDLESS_RECOVERY =
      Problem.DIFFERS_FROM_LIBRARY.says(
          "Here %s=\"-1\" retries for ever, but Navigation2 from Jazzy on cannot read it, and retries once.",
          "write 999999999, or 1.");
  public static final Message CASE_SPELLING =
      Problem.DIFFERS_FROM_LIBRARY.says(
          "Here %s=\"%s\" can match, but to a Switch of BehaviorTree.CPP that value is \"%s\", so it never does.",
          "write %1$s=\"%3$s\".");
  public static final Message REMAPPING_OF_FORMAT_4 =
      Problem.DIFFERS_FROM_LIBRARY.says(
          "Here %s=\"%s\" means what it would in format 4, but BehaviorTree.CPP 3 takes all of that text for the name of a key.",
          "write <SubTreePlus>, or state BTCPP_format=\"4\".");
  public static final Message REMAPPING_NEEDS_RELEASE =
      Problem.UNKNOWN_RELEASE.says(
          "The file does not show which release it was written for, and %s=\"%s\" is a key that nothing sets in format 3, but text in format 4.",
          "say so on the @XmlTree, with writtenFor = Release.BTCPP_3 or Release.BTCPP_4; or add BTCPP_format=\"3\" or \"4\" to <root>.");
  public static final Message ROUND_ROBIN_NEEDS_RELEASE =
      Problem.UNKNOWN_RELEASE.says(
          "The file does not show which release it was written for, and up to Kilted, Navigation2's RoundRobin goes on from its last child to its first, while from Lyrical on it fails there.",
          "say so on the @XmlTree, with writtenFor = Release.NAV2_JAZZY (for Kilted too) or Release.NAV2_LYRICAL; or add wrap_around=\"true\" or \"false\" here.");

  // Scripts.
  public static final Message SCRIPT_TOO_LONG =
      badScript("it is longer than 20,000 characters", "split it.");
  public static final Message SCRIPT_TOO_DEEP =
      badScript("it is nested more than 60 deep", "split it into several statements.");
  public static final Message STATEMENT_TOO_LONG =
      badScript("a statement has more than 200 parts", "split it into several statements.");
  public static final Message TEST_TOO_LONG =
      badScript("a test has more than 60 statements", "move some into a <Script>.");
  public static final Message ASSIGNS_TO_VALUE =
      badScript("only a key can stand before %s", "to compare, write ==.");
  public static final Message BAD_END_OF_CHAIN =
      badScript("the end of a chain of comparisons assigns", "assign in a statement of its own.");
  public static final Message BAD_MIDDLE_OF_CHAIN =
      badScript("the middle of a chain of comparisons assigns or compares", "join them with &&.");
  public static final Message NO_VALUE_AT_END =
      badScript("a value is missing at the end", "complete it.");
  public static final Message NO_VALUE =
      badScript("a value is missing before \"%s\"", "write a key, a number or a 'text' there.");
  public static final Message BRACES_IN_SCRIPT =
      badScript("a value is missing before \"{\"", "write keys without braces in a script.");
  public static final Message NO_TOKEN_AT_END =
      badScript("\"%s\" is missing at the end", "add it.");
  public static final Message NO_TOKEN = badScript("\"%s\" is missing before \"%s\"", "add it.");
  public static final Message UNCLOSED_TEXT =
      badScript("a text has no closing quote", "end it with %s.");
  public static final Message BAD_SCRIPT_NUMBER =
      badScript(
          "\"%s\" is not a number that a script can hold", "write it like 12, 0x1F, 0.5 or 1e-3.");
  public static final Message MIXED_COMPARISON =
      Problem.TYPE_CLASH.says(
          "%s compares a key that is text at one time and a number at another, and BehaviorTree.CPP compares those differently.",
          "write only numbers into it, with a <Script>.");
  public static final Message ARITHMETIC_ON_TEXT =
      Problem.TYPE_CLASH.says(
          "%s applies %s to text.", "to join text and a number, write .. between them.");

  private XmlMessages() {}

  /** The message, with one of the fixes that end in {@code _OR} before its own. */
  public static Message withFirstFix(String fix, Message message) {
    return message.problem().says(message.what(), fix + message.fix());
  }

  /** A message about a key that may be unset, for a key that could be one of the tree's inputs. */
  public static Message orAnInput(Message message) {
    String fix = message.fix() + " If the application sets it, list it in inputs = {..}.";
    return message.problem().says(message.what(), fix);
  }

  private static Message unknownTree(String fix) {
    return Problem.UNKNOWN_TREE.says("No file defines the tree \"%s\".%s", fix);
  }

  private static Message unknownNode(String fix) {
    return Problem.UNKNOWN_NODE.says("\"%s\" is neither a built-in node nor a method of %s.", fix);
  }

  private static Message unknownPort(String fix) {
    return Problem.UNKNOWN_PORT.says("%s has no port \"%s\".", fix);
  }

  private static Message badValue(String fix) {
    return Problem.BAD_PORT.says("%s is \"%s\".", fix);
  }

  private static Message badLiteral(String fix) {
    return Problem.TYPE_CLASH.says("%s needs %s, but is given \"%s\".", fix);
  }

  private static Message plainField(String ability) {
    return Problem.TYPE_CLASH.says(
        "The key \"%s\" is a plain field of the robot, which cannot " + ability + ".",
        "declare the field as %s.");
  }

  private static Message unsetKey(String fix) {
    return Problem.UNSET_KEY.says("%s reads the key \"%s\", which nothing can have written.", fix);
  }

  private static Message unsetOnPath(String fix) {
    return Problem.UNSET_KEY_ON_PATH.says(
        "%s reads the key \"%s\", and would throw, because that is not set %s",
        "write it on every path, or " + fix);
  }

  private static Message idleWatch(String fix) {
    return Problem.NO_EFFECT.says(
        "Watching the key \"%s\" has no effect here, nor in BehaviorTree.CPP: nothing writes it.",
        "check its spelling, " + fix);
  }

  private static Message badScript(String fault, String fix) {
    return Problem.BAD_SCRIPT.says("In the script \"%s\": " + fault + ".", fix);
  }
}
