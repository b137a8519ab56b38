<?xml version="1.0" encoding="UTF-8"?>
<!-- Plans once a second while it drives. If that goes wrong, it tries one remedy after another. -->
<root BTCPP_format="4" main_tree_to_execute="Navigate">
  <BehaviorTree ID="Navigate">
    <RecoveryNode name="reachGoal" number_of_retries="4">
      <PipelineSequence name="planAndDrive">
        <RateController hz="1">
          <RecoveryNode name="plan">
            <ComputePathToPose goal="{goal}" path="{route}"/>
            <ClearEntireCostmap/>
          </RecoveryNode>
        </RateController>
        <FollowPath path="{route}" error_code_id="{drive_error}"/>
      </PipelineSequence>
      <SubTree ID="Remedies" error="{drive_error}" retreat="0.3"/>
    </RecoveryNode>
  </BehaviorTree>
  <BehaviorTree ID="Remedies">
    <Sequence>
      <WouldAControllerRecoveryHelp error_code="{error}"/>
      <RoundRobin wrap_around="true">
        <Spin spin_dist="1.57"/>
        <BackUp backup_dist="{retreat}"/>
        <Sleep msec="2000"/>
      </RoundRobin>
    </Sequence>
  </BehaviorTree>
</root>
