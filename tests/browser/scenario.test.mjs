// Scenarios in the app: opening them, their variations, a driver, and their links.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { chooseFiles, clickMap, lookAt, mapName, otherTab, ready, reload, sharedLink } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { workspace } from '../support/command.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { factsOf, message, writeCode } from '../support/playground.mjs';

const NCAP = join(root, '../shared/scenarios/ncap');
const CCRS = join(NCAP, 'OpenSCENARIO/NCAP/AEB_C2C_2023/Variations/NCAP_AEB_C2C_CCRs_Variation_2023.xosc');
const OWN = join(root, 'dist/app/scenarios/braking-lead-variations.xosc');
const BRAKING = readFileSync(join(root, 'examples/controllers/emergency-braking.js'));

const file = (body) =>
  `<OpenSCENARIO><FileHeader revMajor="1" revMinor="2" date="2026-01-01T00:00:00" author="" description="Über"/>\n${body}</OpenSCENARIO>`;
const after = (name, time) =>
  `<ConditionGroup><Condition name="${name}" delay="0" conditionEdge="none"><ByValueCondition><SimulationTimeCondition value="${time}" rule="greaterOrEqual"/></ByValueCondition></Condition></ConditionGroup>`;
const speed = (value) =>
  `<PrivateAction><LongitudinalAction><SpeedAction><SpeedActionDynamics dynamicsShape="step" value="0" dynamicsDimension="time"/><SpeedActionTarget><AbsoluteTargetSpeed value="${value}"/></SpeedActionTarget></SpeedAction></LongitudinalAction></PrivateAction>`;
const start = (name, s, value) =>
  `<Private entityRef="${name}"><PrivateAction><TeleportAction><Position><LanePosition roadId="1" laneId="-1" s="${s}"/></Position></TeleportAction></PrivateAction>${speed(value)}</Private>`;
const car = (name) =>
  `<ScenarioObject name="${name}"><CatalogReference catalogName="cars" entryName="car"/></ScenarioObject>`;
const values = (name, ...list) =>
  `<DeterministicSingleParameterDistribution parameterName="${name}"><DistributionSet>${list.map((value) => `<Element value="${value}"/>`).join('')}</DistributionSet></DeterministicSingleParameterDistribution>`;
const axle = (tag, x) =>
  `<${tag} maxSteering="0.5" wheelDiameter="0.6" trackWidth="1.6" positionX="${x}" positionZ="0.3"/>`;

/** In 3 s, Ego reaches a parked car at 10 m/s, but not at 2 m/s. A speed of 0 breaks a constraint. */
const FILES = {
  'near.xodr': xodr(road({ length: 100 })),
  'far.xodr': xodr(road({ length: 200 })),
  'cars.xosc': file(
    `<Catalog name="cars"><Vehicle name="car" vehicleCategory="car"><BoundingBox><Center x="1.4" y="0" z="0.7"/><Dimensions width="1.8" length="4.5" height="1.4"/></BoundingBox><Performance maxSpeed="50" maxAcceleration="5" maxDeceleration="9"/><Axles>${axle('FrontAxle', 2.8)}${axle('RearAxle', 0)}</Axles><Properties/></Vehicle></Catalog>`,
  ),
  'parked.xosc':
    file(`<ParameterDeclarations><ParameterDeclaration name="Road" parameterType="string" value="near.xodr"/>
<ParameterDeclaration name="Speed" parameterType="double" value="10"><ConstraintGroup><ValueConstraint rule="greaterThan" value="0"/></ConstraintGroup></ParameterDeclaration></ParameterDeclarations>
<CatalogLocations><VehicleCatalog><Directory path="."/></VehicleCatalog></CatalogLocations>
<RoadNetwork><LogicFile filepath="$Road"/></RoadNetwork><Entities>${car('Ego')}${car('Parked')}</Entities>
<Storyboard><Init><Actions>${start('Ego', 10, '$Speed')}${start('Parked', 35, 0)}</Actions></Init>
<Story name="story"><Act name="act"><ManeuverGroup name="group" maximumExecutionCount="1"><Actors selectTriggeringEntities="false"><EntityRef entityRef="Parked"/></Actors><Maneuver name="maneuver">
<Event name="stay" priority="parallel"><Action name="halt">${speed(0)}</Action><StartTrigger>${after('later', 1)}</StartTrigger></Event>
</Maneuver></ManeuverGroup><StartTrigger>${after('now', 0)}</StartTrigger></Act></Story><StopTrigger>${after('end', 3.03)}</StopTrigger></Storyboard>`),
  'all.xosc': file(
    `<ParameterValueDistribution><ScenarioFile filepath="parked.xosc"/><Deterministic>${values('Road', 'near.xodr', 'far.xodr')}${values('Speed', 0, 2, 10)}</Deterministic></ParameterValueDistribution>`,
  ),
};
const only = (...names) => Object.fromEntries(names.map((name) => [name, FILES[name]]));

const openPage = useBrowser(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`/suite/${name}`, text])));
const openApp = async (hash, options) => ready(await openPage(`/dist/app/${hash}`, options));
const cardText = (page) => expect.poll(() => page.textContent('#tool'));
const clock = (page) => expect.poll(() => page.textContent('#timeline .track small'));
const verdicts = (page) =>
  expect.poll(() =>
    page.locator('.cells button:visible').evaluateAll((cells) => cells.map(({ className }) => className).join(' ')),
  );

async function expectAccessible(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  const { violations } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' ')}`)).toEqual([]);
}

for (const [name, path] of Object.entries({ 'our own distribution': OWN, 'NCAP’s CCRs': CCRS }))
  test.skipIf(!existsSync(path))(`the link of the braking example in ${name} reaches Node’s hash`, async () => {
    const { out } = await workspace({ 'c.js': BRAKING }).run(`run ${path} --controller c.js --variation 17 --json`);
    const [{ link, hash, passed }] = JSON.parse(out).runs;
    expect(passed).toBe(true);
    const page = await openApp(new URL(link).hash, { viewport: { width: 600, height: 500 } });
    await page.getByRole('button', { name: /^Run to/ }).click();
    await expect.poll(() => factsOf(page)).toContain(hash);
    expect(await message(page)).toBe('');
    expect(await page.textContent('#playground .verdict')).toBe('Passed');
  });

test('a scenario names what it lacks, is completed by that, and keeps its parameters through a reload', async () => {
  const page = await openApp('#map=/suite/far.xodr');
  await chooseFiles(page, only('parked.xosc'));
  await cardText(page).toContain('parked.xosc, line 5: The map "near.xodr" was not found');
  await chooseFiles(page, only('near.xodr'));
  await cardText(page).toContain('The catalog "cars" was not found');
  await chooseFiles(page, only('cars.xosc'));
  await mapName(page).toBe('near.xodr');
  await clock(page).toBe('0.00 / 3.03 s');
  const stay = page.locator('.storyboard li', { hasText: 'stay' });
  expect(await stay.getAttribute('data-state')).not.toBe('complete');

  const field = page.getByRole('textbox', { name: 'Speed' });
  await field.fill('-1');
  await field.press('Enter');
  await expect.poll(() => page.textContent('.parameters [role=alert]')).toContain('Speed');
  await field.fill('4');
  await field.press('Enter');
  await page.locator('.parameters .changed').waitFor();
  await page.locator('#timeline').getByRole('slider').press('End');
  await expect.poll(() => stay.getAttribute('data-state')).toBe('complete');
  await expectAccessible(page);
  expect(new URL(page.url()).hash).toBe('');

  await reload(page);
  await clock(page).toBe('3.03 / 3.03 s');
  expect(await field.inputValue()).toBe('4');
  const egoX = await page.evaluate(() => viewer.getState().scene.actors.find(({ id }) => id === 'Ego').x);
  expect(egoX).toBeCloseTo(10 + 1.4 + 4 * 3.03, 1);

  await chooseFiles(page, only('far.xodr'));
  await mapName(page).toBe('far.xodr');
  expect(await page.locator('#timeline').count()).toBe(0);
  expect(await page.evaluate(() => viewer.getState().scene?.actors ?? [])).toEqual([]);
});

test('a zip’s distribution shows its results, and an exported page holds the maps of all its variations', async () => {
  const page = await openApp('#map=/suite/far.xodr');
  const entries = Object.entries(FILES).map(([name, text]) => [`suite/${name}`, Buffer.from(text)]);
  await chooseFiles(page, { 'suite.zip': zipSync(Object.fromEntries(entries)) });
  await mapName(page).toBe('near.xodr');
  await page.locator('.variations').waitFor();
  expect(await sharedLink(page)).toContain('&file=');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as one HTML file')]);
  const path = join(workspace({}).folder, 'page.html');
  await download.saveAs(path);

  await page.goto(pathToFileURL(path).href);
  await press(page, 'Run all 6');
  await verdicts(page).toBe('left-out passed failed left-out passed failed');
  expect(await page.textContent('.variations [role=status]')).toBe('2 of 4 passed 2 left out by constraints.');
  await page.getByRole('button', { name: /^Variation 5 · Failed · collided with Parked at 2\.1 s/ }).click();
  await mapName(page).toBe('far.xodr');
  await clock(page).toBe('3.03 / 3.03 s');
});

test('code drives every variation of a scenario at an address, and its link replays one', async () => {
  const page = await openApp('#map=/suite/all.xosc', { colorScheme: 'dark' });
  await press(page, 'Take the wheel');
  await page.locator('.cm-content').waitFor();
  await writeCode(page, 'function control() { return {}; }');
  await page.getByRole('spinbutton', { name: 'Pass mark' }).fill('0');
  await press(page, 'Run all 6');
  await verdicts(page).toBe('left-out passed failed left-out passed failed');
  await expectAccessible(page);
  await writeCode(page, 'function control() { return { brake: 1 }; }');
  await expect.poll(() => page.textContent('#playground .variations')).toContain('Out of date');
  await press(page, 'Run all 6');
  await verdicts(page).toBe('left-out passed passed left-out passed passed');
  await page.getByRole('button', { name: /^Variation 5/ }).click();
  await expect.poll(() => page.textContent('#playground .ending')).toContain('ended after 3.1 s, without a collision');
  expect(await message(page)).toBe('');
  const facts = await factsOf(page);

  const link = await sharedLink(page);
  expect(link).toContain('#v=1&scenario=%2Fsuite%2Fall.xosc&state=');
  const tab = await otherTab(page, link);
  await press(tab, 'Run to 3.1 s');
  await expect.poll(() => factsOf(tab)).toBe(facts);
  await mapName(tab).toBe('far.xodr');
  await tab.locator('#play').click();
  await clock(tab).toBe('0.00 / 3.03 s');
  await openTool(tab, 'scenario');
  await press(tab, 'Other scenarios…');
  await tab.getByRole('textbox', { name: 'Address of a scenario' }).fill('/suite/parked.xosc');
  await press(tab, 'Load');
  await mapName(tab).toBe('near.xodr');
  await expect.poll(() => tab.textContent('#tool h2')).toBe('parked');
});

test('an edit to the map moves the scenario with it, and its link then holds the files', async () => {
  const page = await openApp('#scenario=/suite/parked.xosc', {
    viewport: { width: 1000, height: 600 },
    reducedMotion: 'reduce',
  });
  await page.locator('#timeline').waitFor();
  await press(page, 'Close');
  await openTool(page, 'edit');
  await lookAt(page, 70, -2);
  await page.evaluate(() => viewer.settled());
  await clickMap(page, 70, -2);
  await expect.poll(() => page.innerText('.cm-content')).toContain('<road id="1"');
  await page.getByRole('textbox', { name: 'XML', exact: true }).press('Control+a');
  await page.keyboard.insertText(road({ length: 100, x: 20 }));
  await expect.poll(() => page.evaluate(() => viewer.getState().scene?.actors?.[0].x)).toBeCloseTo(31.4);
  expect(await sharedLink(page)).toContain('&file=');
});
