<root BTCPP_format="4">
  <!-- "distance" and "speed" are fields of the cart; "gap" and "pace" are kept by the tree. -->
  <BehaviorTree ID="Fields">
    <ReactiveSequence>
      <Measure/>
      <IsFarther value="{distance}" limit="10"/>
      <Plan room="{distance}"/>
      <Drive at="{speed}"/>
    </ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Keys">
    <ReactiveSequence>
      <MeasureInto result="{gap}"/>
      <IsFarther value="{gap}" limit="10"/>
      <PlanInto room="{gap}" result="{pace}"/>
      <Drive at="{pace}"/>
    </ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Scripts">
    <ReactiveSequence>
      <Script code="gap := sensor"/>
      <ScriptCondition code="gap > 10"/>
      <Script code="pace := gap * 0.5"/>
      <Drive at="{pace}"/>
    </ReactiveSequence>
  </BehaviorTree>
</root>
