<root BTCPP_format="4">
  <BehaviorTree ID="Deliver">
    <Sequence>
      <Measure to="{address}" distance="{distance}"/>
      <Drive metres="{distance}" _skipIf="distance == 0"/>
    </Sequence>
  </BehaviorTree>
</root>
