package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.model.Detail;
import java.util.List;

/**
 * Marks the top of a tree from XML, and holds what an export writes for it.
 *
 * @param trees the {@code <BehaviorTree>} of this tree and of each subtree in it, in format 4
 * @param inFormat3 the same as they are written, if they are all of format 3; otherwise none
 * @param needsFormat3 whether format 4 has no words for something that it means
 * @param models of the nodes in them that an editor does not know
 * @param fields its keys that are fields of the robot
 * @param hasOwnGlobals whether it names other keys with an {@code @}
 */
public record Imported(
    String id,
    List<Tag> trees,
    List<Tag> inFormat3,
    boolean needsFormat3,
    List<NodeModel> models,
    List<String> fields,
    boolean hasOwnGlobals)
    implements Detail.Plain {
  /** Marks the top of a subtree that XML names and a builder method makes. */
  public record FromBuilder(String id) implements Detail.Plain {}
}
