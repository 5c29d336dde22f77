"""The English words that are often taken for names, and those that show whether one is meant."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ABBREVIATIONS = _words("mr mrs ms dr st mt capt cpt lt sgt col gen prof rev fr")

TITLES = ABBREVIATIONS | _words("""
    abbess abbot admiral agent alderman ambassador archbishop archmage aunt auntie aunty baron baroness
    bishop boss bosun brother captain cardinal chancellor chief chieftain colonel commander commodore
    constable corporal councillor count countess cousin dame deacon deputy detective doc doctor duchess duke
    earl elder emperor empress father foreman friar general goodman goodwife governor grandfather grandma
    grandmother grandpa granny inspector judge king knight lady lieutenant lord madam madame magister
    magistrate major mama marquis marshal master matron mayor miss mister mistress mother nurse officer
    overseer papa parson pastor preacher president priest priestess prince princess prior private professor
    provost queen reeve regent reverend senator sergeant sheriff sir sister squire steward sultan thane
    uncle vicar warden warlord widow
""")
"""Many people have each, so none stands for a name."""

BEINGS = TITLES | _words("""
    alchemist apothecary archer assassin bandit barkeep bartender basilisk beast beggar blacksmith brute
    butler champion clerk courier cultist demon devil dragon drake druid dwarf elemental elf executioner
    ferryman ghost ghoul giant gnoll goblin golem guard hag harpy healer herald hermit hobgoblin horror
    hound hydra imp innkeeper jailer kobold kraken lich mage medic mercenary merchant miner minotaur monk
    monster necromancer nun ogre ooze oracle orc pedlar pilgrim pirate prophet raider scout scribe seer
    sentinel serpent sexton shaman skeleton smuggler soldier sorcerer sorceress spectre spider spirit spy
    stranger thief thug trader troll vampire warlock watchman werewolf wight witch wizard worm wraith wyrm
    wyvern zombie
""")
"""What someone is. After `the`, each stands for whoever is called by it."""

PLACES = _words("""
    abbey alley avenue bay bridge camp cape castle church cove creek cross crossing falls ferry ford fort
    gate hall harbor harbour hill hills hollow house inn island isle keep lake landing lane manor market
    mill mount pass peak point port rest ridge river road row saint springs square st street tavern temple
    tower vale valley wood woods
""")
"""With a capital, beside a name, each makes it the name of something else."""

CALENDAR = _words("""
    january february march april may june july august september october november december monday tuesday
    wednesday thursday friday saturday sunday
""")

QUALITIES = _words("""
    ancient angry bad bald big bitter black blind blonde bloody blue bold brave bright broad brown clever
    cold crazy crimson cruel dark dead deaf dear deep dirty dread dry dusty early east easy evil fair false
    fast fat fierce fine first foul free fresh gentle golden good grand gray great green grey grim half
    handsome happy hard heavy high holy honest hot hungry lame large last late lazy lean little lone long
    lost loud low lucky mad mean merry mighty misty new noble north odd old one pale pink poor pretty proud
    purple quick quiet red rich rough rusty sad sandy savage scarlet second sharp short silent simple slim
    slow sly small smart soft sour south stern still stormy strange strong sunny sweet swift tall thin three
    tiny true two ugly west wet white wicked wild wise yellow young
""")
"""Each may be a surname, or an epithet before a name."""

STUFF = (QUALITIES | CALENDAR) | _words("""
    acid amber art ash ashes autumn barley blood bone bones bramble brandy brass bronze chalk chance chaos
    charity cinder cinders clay clover coal copper crystal dawn day death destiny dew diesel doom dusk dust
    earth echo ember embers faith fate fear fever fire flame flint fog fortune frost fury gin ginger glass
    glory gold grace grease grief grit hail harmony hay haze heather honey honor honour hope hunger ice ink
    iron ivory ivy jade joy justice lace lead leather liberty life light lightning love luck mercy midnight
    mist money moon morning moss mud night oil pain patience peace pepper pitch plague pride prudence rain
    reason rock rope rot ruin rum rust sage salt sand shade shadow shadows silence silk silver sky slate
    sleep sleet smoke snow soot sorrow sparks spice spring static steam steel stone storm sugar summer sun
    tar terror thunder time tin trouble truth twilight velvet vengeance victory war water wax whiskey whisky
    wind wine winter wire wrath
""")
"""Each can open a sentence with no article, as its subject or before it: `Smoke rises`, `Black smoke`."""

PLAIN = (STUFF | PLACES) | _words("""
    angel archer arrow axe badger baker bane barb barber basil bear bell berry bill birch bird blade blaze
    bolt book boot boots branch brand brewer briar brick brook buck bud bull burn bush butcher can candle
    carter cash cat cave chain chase chip chuck cliff cloud cook cooper crane crow crown daisy dale dean doe
    dog don dot dove drew duck eagle eye eyes face falcon fang farmer fern field finch fish fisher fist
    fletcher flood flower forest fox frank gale gear glen grant grave grove gull guy hammer hand hare harper
    harry hart hawk hazel head heart heath hedge heron holly hook horn horse hunt hunter iris jack jackal
    jay juniper key kit knife lamb lance lark leaf lily lion lull magpie mark marsh mason match max meadow
    miles miller mole moor moth mouse nail nails needle nettle nick oak olive otter owl page park pat patch
    pearl penny pierce pike pine piper plum poppy porter potter price quill rabbit rat raven ray reed ring
    rob robin rod rook root rose rowan ruby rush sailor saw scar sea shell shepherd singer skip skull slip
    smith snake song spark sparrow spike star stitch stitches stream sue swallow swan sword tail tailor
    tanner tarn thistle thorn tick tide tinker toad tom tooth torch town twice viper violet wade walker wall
    ward wasp watch weasel weaver well wheel whisper will willow wolf wren
""")
"""Those, and the other words that are names as well."""

DETERMINERS = _words("a an another any each every her his its my no our some that their this your")

GRAMMAR = DETERMINERS | _words("""
    about above across after afterwards again against ah all almost alone along already also although always
    among and around as at back because before behind below beneath beside besides between beyond both but
    by can could despite down during either else even ever except first for from he here how however i if in
    inside instead into it just last later let like maybe me meanwhile might must near neither never next
    nor not now of off oh ok okay on once only onto or out outside over past perhaps please shall she should
    since so somehow sometimes soon sorry still than thanks the them then there therefore these they those
    though through thus till to today together tomorrow tonight too toward towards under unless unlike until
    up upon us we what whatever when whenever where whether which while who why will with within without
    would yes yesterday yet you
""")
"""They are no part of a name, though they have a capital."""

DEEDS = _words("""
    accept accuse admit agree aim answer apologise apologize argue arrest ask attack bargain beg believe
    betray blame borrow bow bribe buy call capture carry chase cheat check choose climb confess confront
    cook cough cry curse decide demand deny dodge draw drink escape explain fetch fight find flee flinch
    follow forget forgive free frown grab greet grin guess hand hate heal hear help hesitate hire hug insist
    invite join kick kill kiss kneel know laugh learn listen look love marry meet mutter nod notice offer
    open order owe pay persuade pick plan plead plot pocket point pray promise protect pull punch question
    read realise realize refuse remember reply rescue ride rob row sail save say scream search see sell send
    shoot shout shrug sigh sing sit sleep smile sneak speak spit spot stab stare steal suggest surrender
    suspect swear swim talk teach tell thank think threaten throw trade trust try visit volunteer vouch wait
    wake walk want warn watch wave wear weep whisper wink wonder worry write yell
""")
"""Verbs for what people do, and weather and the like don't."""

_DID = _words("""
    bought chose drank drew fled forgave forgot fought found heard knelt knew met paid rode said sang sat
    saw sent shot slept sold spat spoke stole swam swore taught thought threw told wept woke wore wrote
""")
_AUXILIARIES = _words("""
    is was has had does did will would can could may might must should shall isn wasn hasn hadn doesn didn
    won wouldn couldn cannot
""")
_OTHER_PASTS = _words("""
    ate became began bit bled blew broke brought built came caught crept cut dug drove fell felt flew gave
    got grew held hid hit hung hurt kept lay led left let lit lost made put ran rang read rose sank set
    shook shut slid stood struck swung took tore went won
""")
OTHER_VERBS = _words("""
    appear approach are arrive begin beware bleed break bring burn catch charge close come cover cut die
    drive drop end enter fail fall feel fill fire fix fly gather get give go grow hang have hide hit hold
    jump keep land lay lead leave let lie lift line litter live lose make mark miss move need pass pour put
    reach return rise roll run seem set show slip stand start stay step stop strike swing take turn use
    vanish were win work
""")
"""Verbs that anything may be the subject of."""

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"))


def _is_formed_from(verbs: frozenset[str], word: str) -> bool:
    stems = [word.removesuffix(ending) + stem for ending, stem in _ENDINGS if word.endswith(ending)]
    is_doubled = word.endswith("ed") and word[-3:-2] == word[-4:-3]  # nodded
    return not verbs.isdisjoint(stems) or (is_doubled and word[:-3] in verbs)


def is_a_deed(word: str) -> bool:
    """Say whether a word tells what one person does or did: `says`, `sailed`, `swore`."""
    return word in _DID or _is_formed_from(DEEDS, word)


def is_a_verb(word: str) -> bool:
    """Say whether a word is known to tell what one person or thing does or did: those, `is` and `fell`."""
    return (
        word in _AUXILIARIES or word in _OTHER_PASTS or is_a_deed(word) or _is_formed_from(OTHER_VERBS, word)
    )
